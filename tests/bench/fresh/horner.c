/* A polynomial's value by Horner's rule, in floating point.
 *
 * small: 8
 * large: 2000000 deep
 */
#include "../kernel.h"

double value_at(const double *coefficients, int count, double x)
{
    if (count == 0)
        return 0;
    return coefficients[0] + x * value_at(coefficients + 1, count - 1, x);
}

void *prepare(int size)
{
    double *coefficients = allocate(size, sizeof *coefficients);
    for (int i = 0; i < size; i++)
        coefficients[i] = scramble(i) % 100;
    return coefficients;
}

unsigned long run(void *input, int size)
{
    return (unsigned long)(1000 * value_at(input, size, 0.75));
}
