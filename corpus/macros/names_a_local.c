/* Macro bodies read one local and take the address of another.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define WEIGHT (level * 3u)
#define CONTEXT &context
#define BUMP() (context += level)

static unsigned walk(int n, unsigned *above)
{
    unsigned level = n + 1, context = *above;
    BUMP();
    if (n == 0)
        return ++*above;
    unsigned below = walk(n - 1, CONTEXT);
    return below * WEIGHT + BUMP();
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned top = 1;
    printf("%u\n", walk(depth, &top));
    return 0;
}
