/* Helpers that other flags give another body.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

int note(int value)
{
    printf("<%d>", value);
    return value;
}

#ifdef OTHER
static int weight(int n)
{
    return note(n);
}
#else
static int weight(int n)
{
    return n;
}
#endif
unsigned weighed(int n)
{
    if (n <= 0)
        return 1;
    return weighed(n - 1) + (unsigned)weight(n);
}

void exit(int);
#ifdef OTHER
static void die(void)
{
    tally++;
}
#else
static _Noreturn void die(void)
{
    exit(0);
}
#endif
int checked(int n)
{
    int k = n * 3;
    if (n <= 0)
        return 1;
    if (checked(n - 1) > 8) {
        die();
        return k;
    }
    return n * 3;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)weighed(i));
        printf(" %g", (double)checked(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
