#include "reader.h"

void read_value(int n, unsigned *sum)
{
    if (n > 0)
        read_list(n - 1, sum);
    else if (*sum % 2)
        fail();
    *sum ^= n;
}
