/* A threaded interpreter calls itself between computed jumps.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned run(int n)
{
    static const void *const steps[] = {&&add, &&call, &&add, &&stop};
    const void *const *next = steps;
    unsigned total = n, bonus = n * 7u;
    goto **next++;
add:
    total = total * 3 + bonus;
    goto **next++;
call:
    if (n > 0)
        total += run(n - 1);
    goto **next++;
stop:
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", run(depth));
    return 0;
}
