/* The user already has every name that a rewrite would pick.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned frame;

struct walk_frame {
    frame top;
};

static unsigned stack = 2;

static unsigned walk(int depth)
{
    struct walk_frame callee = {depth};
    frame result = stack, resume = 3, state = 4, value = 5, walk_result = 6;
    if (depth <= 0)
        goto leave;
enter:
    result += walk(depth - 1) + walk(0);
    if (state++ == 0)
        goto enter;
    goto after_walk;
leave:
    return result;
after_walk:
    return result * resume + state + value + walk_result + callee.top + stack;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
