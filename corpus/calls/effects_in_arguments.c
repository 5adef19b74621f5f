/* Arguments with side effects are evaluated once, before the call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned consume(int n, unsigned *cursor, unsigned ticket)
{
    if (n-- == 0)
        return ticket;
    unsigned below = consume(n--, cursor, (*cursor)++);
    return below * 3 + n + ticket++;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned cursor = 5;
    printf("%u\n", consume(depth, &cursor, 0));
    printf("%u\n", cursor);
    return 0;
}
