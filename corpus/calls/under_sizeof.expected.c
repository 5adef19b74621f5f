/* A call under sizeof is no call: one function recurses, the other only seems to.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static short width(int n)
{
    return n + sizeof width(n);
}

#include <unrecurse.h>

static unsigned measure(int n)
{
    struct measure_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"measure", "measure at under_sizeof.c:18", 0};
    UR_STACK(stack, struct measure_frame, 768, calls, ur_heap);
    unsigned int result = 0;
    char buffer[sizeof measure(0) + 1];

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = sizeof(measure(n));
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = result * 3 + sizeof buffer + sizeof(measure(n + 1) + 1L);
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %u\n", width(1), measure(depth));
    return 0;
}
