/* Statement expressions that hold no call, but loops that return, and labels of their own.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define FIRST_FACTOR(n)                        \
    ({                                         \
        __label__ found;                       \
        int factor;                            \
        for (factor = 2; factor < 9; factor++) \
            if ((n) % factor == 0)             \
                goto found;                    \
    found:                                     \
        factor;                                \
    })

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at jumps_in_expressions.c:24", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 1;
        goto leave;
    }
    (void)UR_PUSH(stack);
    n = n - 1;
    goto enter;
after_walk:
    n = n + 1;
    unsigned int total = result + FIRST_FACTOR(n);
    for (int round = 0; round < 2; round++) {
        total += ({
            unsigned sum = 0;
            for (int i = 0; i < 3; i++) {
                switch ((total + i) % 11) {
                case 0:
                    result = total / 2;
                    goto leave;
                case 1:
                    goto out;
                default:
                    sum += i + n;
                }
            }
            sum;
        });
    }
    total += FIRST_FACTOR(total);
out:
    result = total * 3 + 1;
leave:
    if (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        goto after_walk;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 100));
    return 0;
}
