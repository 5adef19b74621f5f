/* A loop macro declares the variable that the call must keep.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct item {
    unsigned value;
    struct item *child, *sibling;
};

#define FOR_EACH_CHILD(name, parent) \
    for (const struct item *name = (parent)->child; name != NULL; name = name->sibling)

static unsigned total(const struct item *item)
{
    unsigned sum = item->value;
    FOR_EACH_CHILD (child, item) {
        if (child->value % 7 == 6)
            continue;
        sum = sum * 3 + total(child);
    }
    return sum;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct item *items = calloc(2 * depth + 2, sizeof *items);
    for (int i = 0; i < 2 * depth; i += 2) {
        items[i].child = &items[i + 2];
        items[i + 2].sibling = &items[i + 1];
        items[i + 1].value = i;
    }
    printf("%u\n", total(items));
    free(items);
    return 0;
}
