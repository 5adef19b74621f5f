/* Structs with const members can be initialized but never assigned.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct label {
    const int id;
    unsigned weight;
};

static struct label relabel(struct label label)
{
    if (label.id == 0)
        return label;
    struct label next = {label.id - 1, label.weight * 3};
    struct label below = relabel(next);
    return (struct label){label.id, below.weight + next.weight + below.id};
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", relabel((struct label){depth, 1}).weight);
    return 0;
}
