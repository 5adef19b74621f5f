/* A method in a struct; the expression that finds it is evaluated once.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct shape {
    unsigned (*area)(const struct shape *self);
    unsigned size;
};

static unsigned lookups;

static const struct shape *inner(const struct shape *shape)
{
    lookups++;
    return shape + 1;
}

static unsigned square_area(const struct shape *self)
{
    return self->size * self->size;
}

static unsigned border_area(const struct shape *self)
{
    return inner(self)->area(self + 1) * 3 + self->size;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct shape *shapes = calloc(depth + 1, sizeof *shapes);
    for (int i = 0; i < depth; i++) {
        shapes[i].area = border_area;
        shapes[i].size = i;
    }
    shapes[depth].area = square_area;
    shapes[depth].size = 5;
    printf("%u\n", shapes->area(shapes));
    printf("%u lookups\n", lookups);
    free(shapes);
    return 0;
}
