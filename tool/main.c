#include <stdio.h>

int main(void)
{
    puts("unrecurse " UNRECURSE_VERSION);
    return 0;
}
