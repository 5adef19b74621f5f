/* A label that only assembly code names.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
    unsigned below = walk(n - 1);
#if defined(__x86_64__) || defined(__i386__)
    __asm__ goto("test $3, %0; jz %l[rare]" : : "r"(n) : "cc" : rare);
#else
    __asm__ goto("" : : : : rare);
#endif
    return below * 3 + 1;
rare:
    return below ^ n;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10));
    return 0;
}
