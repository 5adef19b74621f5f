/* One recursive function exists only under a flag; the next needs the support code either
 * way.
 *
 * flags: -DEXTRA
 * also: -UEXTRA
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

#ifdef EXTRA
static unsigned extra(int n)
{
    struct extra_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"extra", "extra at optional_function.c:14", 0};
    UR_STACK(stack, struct extra_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 2;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 5 ^ n;
    }
    UR_FREE(stack);
    return result;
}
#endif

static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at optional_function.c:20", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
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

#ifdef EXTRA
    printf("%u\n", extra(depth));
#endif
    printf("%u\n", walk(depth));
    return 0;
}
