/* Values that are read only on the loop's next turn, or behind a backward goto.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned turns(int n)
{
    unsigned previous = n, total = 0;
    if (n <= 0)
        return 1;
    for (int i = 0; i < 3; i++) {
        total += previous;
        previous = total * 5;
        total += turns(i == 1 ? n - 1 : 0);
    }
    int rounds = n % 3 + 1;
again:
    total += rounds;
    if (rounds-- == 0)
        return total;
    total *= 2 + turns(0);
    goto again;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", turns(depth));
    return 0;
}
