/* A local whose address escapes: the callees point into frames that are still waiting, so
 * those frames must never move.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct step {
    int number;
    const struct step *previous;
};

long walk(int n, const struct step *previous)
{
    struct step here = {n, previous};

    if (n == 0) {
        long total = 0;
        for (const struct step *step = &here; step != NULL; step = step->previous)
            total += step->number;
        return total;
    }
    return walk(n - 1, &here);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 4;

    printf("%ld\n", walk(depth, NULL));
    return 0;
}
