/* Two files have static functions of one name; only their own calls make a cycle.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned other(int n);

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at main.c:12", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_listed_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = other(3);
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u\n", walk(depth), other(depth));
    return 0;
}
