/* Fibonacci: the calls multiply, but only one path of them is ever on the stack.
 *
 * shape: tree
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

long fib(int n)
{
    struct fib_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"fib", "fib at fibonacci.c:12", 0};
    UR_STACK(stack, struct fib_frame, 192, calls, ur_heap);
    unsigned long sum = 0;
    int next_n;

enter:
    if (n < 2) {
        sum += (unsigned long)n;
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n < 2) {
        sum += (unsigned long)next_n;
    } else if ((n - 2) < 2) {
        sum += (unsigned long)(n - 2);
        n = next_n;
        goto descend;
    } else {
        frame = UR_PUSH(stack);
        frame->n = n;
        n = next_n;
        goto descend;
    after_fib:
        n = frame->n;
    }
    n = n - 2;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_fib;
    }
    UR_FREE(stack);
    return (long)sum;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 5;

    printf("%ld\n", fib(n));
    return 0;
}
