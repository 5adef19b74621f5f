/* A member's address is stored, compared and called from outside.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned down(int n);

static unsigned (*last_seen)(int);

static unsigned across(int n)
{
    last_seen = down;
    return n == 0 ? 1 : down(n - 1) * 3 + n;
}

static unsigned down(int n)
{
    return n == 0 ? 2 : across(n - 1) * 5 + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned (*entry)(int) = across;
    printf("%u\n", entry(depth));
    printf("%d %u\n", last_seen == down, last_seen(3));
    return 0;
}
