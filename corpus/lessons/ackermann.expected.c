/* Ackermann's function: the result of one call is an argument of the next.
 *
 * shape: nested
 * deep: 1 50000
 * deep: 3 10
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

long ackermann(long m, long n)
{
    struct ackermann_frame {
        long m;
    } *frame;
    static const char *const calls[] = {"ackermann", "ackermann at ackermann.c:16", 0};
    UR_STACK(stack, struct ackermann_frame, 96, calls, ur_heap);
    long result = 0;
    long next_n;

enter:
    if (m == 0) {
        result = n + 1;
        goto leave;
    }
descend:
    if (n == 0) {
        m = m - 1;
        n = 1;
        goto enter;
    }
    next_n = n - 1;
    if (m == 0) {
        result = next_n + 1;
    } else {
        frame = UR_PUSH(stack);
        frame->m = m;
        n = next_n;
        goto descend;
    after_ackermann_2:
        m = frame->m;
    }
    m = m - 1;
    n = result;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_ackermann_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    long m = argc > 2 ? atol(argv[1]) : 2;
    long n = argc > 2 ? atol(argv[2]) : 2;

    printf("%ld\n", ackermann(m, n));
    return 0;
}
