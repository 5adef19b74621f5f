/* Addresses escape with no & in sight: an array, a row of one, an array member.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct box {
    unsigned items[2];
};

static unsigned pass(int n, unsigned *above)
{
    unsigned pair[2] = {n, 1}, grid[2][2] = {{2, n}, {3, 4}};
    struct box box = {{5, n}};
    above[1] += above[0];
    if (n == 0)
        return above[1];
    unsigned below = pass(n - 1, n % 3 == 0 ? pair : n % 3 == 1 ? grid[1] : box.items);
    return below * 3 + pair[1] + grid[1][1] + box.items[1];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned top[2] = {1, 2};
    printf("%u\n", pass(depth, top));
    return 0;
}
