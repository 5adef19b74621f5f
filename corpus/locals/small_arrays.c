/* Arrays of one and two dimensions and strings, set afresh at each level.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned shuffle(int n)
{
    int counts[4] = {0};
    char word[] = "level";
    short grid[2][3] = {{1, 2}, {n % 100}};
    if (n == 0)
        return sizeof counts + sizeof word;
    counts[n % 4]++;
    word[n % 5] = '*';
    unsigned total = shuffle(n - 1);
    for (int i = 0; i < 4; i++)
        total = total * 3 + counts[i] + word[i] + grid[i % 2][i % 3];
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", shuffle(depth));
    return 0;
}
