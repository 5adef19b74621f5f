/* Ackermann's function of 3 and the size.
 *
 * small: 1
 * large: 9
 */
#include "../kernel.h"

int ackermann(int m, int n)
{
    if (m == 0)
        return n + 1;
    if (n == 0)
        return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

void *prepare(int size)
{
    (void)size;
    return NULL;
}

unsigned long run(void *input, int size)
{
    (void)input;
    return ackermann(3, size);
}
