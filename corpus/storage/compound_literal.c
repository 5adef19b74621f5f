/* A compound literal is an unnamed local, and its address is passed down.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct path {
    unsigned step;
    const struct path *parent;
};

static unsigned walk(int n, const struct path *path)
{
    if (n == 0)
        return path->step + path->parent->step;
    const unsigned *weights = (unsigned[]){n, n * 2u};
    if (n % 2)
        return walk(n - 1, &(struct path){n, path});
    return walk(n - 1, &(struct path){weights[1], path}) * 3 + weights[0] + path->step;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, &(struct path){1, NULL}));
    return 0;
}
