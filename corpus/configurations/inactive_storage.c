/* A branch that this build leaves out has an array of variable length, a type with no tag and a
 * generic selection.
 *
 * also: -DWIDE
 * deep: 50000
 * textbook: no
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
    unsigned below = walk(n - 1);
#ifdef WIDE
    {
        unsigned row[n % 3 + 1];
        struct { short tag; unsigned own; } mark = {3, below};
        for (int i = 0; i <= n % 3; i++) {
            row[i] = mark.own + i;
            if (row[i] % 13 == 0)
                return mark.tag;
        }
        below = _Generic(n, long: 0, default: row[n % 3]);
    }
#endif
    return below * 3 ^ n;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 40));
    return 0;
}
