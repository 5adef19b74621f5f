/* A macro prints the text of the call that it makes, and of a local that moves.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define SHOW(expression) show(#expression, expression)

static unsigned show(const char *text, unsigned value)
{
    if (value < 500)
        printf("%s = %u\n", text, value);
    return value;
}

static unsigned walk(int n, unsigned *above)
{
    unsigned own = n + 490;
    if (n == 0)
        return ++*above;
    unsigned below = SHOW(walk(n - 1, &own) + sizeof "a\n");
    return below + SHOW(own);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    unsigned top = 0;
    printf("%u\n", walk(depth, &top));
    return 0;
}
