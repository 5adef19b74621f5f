/* The half of a complex number and the element of a vector are parts of their variable.
 */
#include <stdio.h>

static long tally;

static double halved_step(int n, double *up)
{
    _Complex double z = n;
    if (n <= 0)
        return *up;
    return halved_step(n - 1, &__real__ z) + *up;
}

int halved(int n)
{
    double d = 1;
    return (int)halved_step(n, &d);
}

typedef int v4 __attribute__((vector_size(16)));

static int indexed_step(int n, v4 a)
{
    if (n <= 0)
        return 0;
    a[1] = n;
    tally += indexed_step(n - 1, a);
    return a[1];
}

int indexed(int n)
{
    return indexed_step(n, (v4){1, 2, 3, 4});
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)halved(i));
        printf(" %g", (double)indexed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
