/* The user's macros, types and functions have the support code's names.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define UR_PUSH(x) ((x) + 1)
#define UR_POP 3
#define UR_STACK "mine"

struct ur_stack {
    unsigned ur_chunk;
};

static unsigned ur_grow(unsigned x)
{
    return x * 3;
}

static unsigned walk(int n)
{
    struct ur_stack ur_stack = {n};
    if (n == 0)
        return sizeof UR_STACK;
    return ur_grow(walk(n - 1)) ^ UR_PUSH(ur_stack.ur_chunk) * UR_POP;
}

#define UR_FREE 4

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth) + UR_FREE);
    return 0;
}
