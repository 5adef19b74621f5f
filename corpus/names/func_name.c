/* __func__ names the function that the user wrote, in every member of a cycle.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned pong_with_long_name(int n);

static unsigned ping(int n)
{
    if (n < 3)
        puts(__func__);
    return n == 0 ? 0 : pong_with_long_name(n - 1) * 3 + sizeof __func__;
}

static unsigned pong_with_long_name(int n)
{
    if (n < 3)
        puts(__func__);
    return n == 0 ? 1 : ping(n - 1) * 5 + strlen(__func__);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 6;

    printf("%u\n", ping(depth));
    return 0;
}
