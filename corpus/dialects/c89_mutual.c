/* Strict C89 with a merged cycle, an escaping local and aggregate initializers.
 *
 * std: c89
 * flags: -pedantic-errors
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static void fill(int n, unsigned *out);

static unsigned fetch(int n)
{
    unsigned cells[2] = {1, 2};
    char word[] = "abc";
    if (n > 0)
        fill(n - 1, cells);
    return cells[0] * 3 + cells[1] + word[n % 3];
}

static void fill(int n, unsigned *out)
{
    const unsigned below = fetch(n);
    out[n % 2] += below;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", fetch(depth));
    return 0;
}
