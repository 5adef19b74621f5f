/* A local is linked into a global chain by a helper, and is never named again.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct scope {
    unsigned name;
    struct scope *outer;
};

static struct scope *innermost;

static void open_scope(struct scope *scope, unsigned name)
{
    scope->name = name;
    scope->outer = innermost;
    innermost = scope;
}

static unsigned close_scope(void)
{
    unsigned name = innermost->name;
    innermost = innermost->outer;
    return name;
}

static unsigned nest(int n)
{
    struct scope scope;
    if (n == 0)
        return 0;
    open_scope(&scope, n);
    unsigned below = nest(n - 1);
    return below * 3 + close_scope();
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", nest(depth));
    return 0;
}
