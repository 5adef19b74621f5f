/* A local type cannot move above the pragma that packs it.
 *
 * refused: must move above it
 * remains: walk
 */
#include <stdio.h>

static long tally;

int walk(int n)
{
#pragma pack(push, 1)

    struct w {
        char c;
        int v;
    } x = {1, n};

#pragma pack(pop)
    if (n <= 0)
        return 1;
    tally += walk(n - 1);
    return x.v + (int)sizeof x;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)walk(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
