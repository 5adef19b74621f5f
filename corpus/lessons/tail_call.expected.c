/* A tail call: nothing is left to do when it returns, so no frame has to wait.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

long sum_to(int n, long total)
{
    for (;;) {
        if (n == 0)
            return total;
        total = total + n;
        n = n - 1;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%ld\n", sum_to(depth, 0));
    return 0;
}
