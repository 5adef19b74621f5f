/* Only the debug build reads the parameter after the call, which is otherwise a tail call.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned trace;

static void walk(int n)
{
    if (n == 0)
        return;
    trace += n;
    walk(n - 1);
#ifdef DEBUG
    trace = trace * 31 + n;
#endif
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    walk(depth);
    printf("%u\n", trace);
    return 0;
}
