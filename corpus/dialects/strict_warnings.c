/* A project with many more warnings than -Wall -Wextra gets no new one.
 *
 * flags: -pedantic -Wshadow -Wconversion -Wcast-qual -Wcast-align -Wundef -Wvla
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n, const char *text)
{
    unsigned total = (unsigned)n;
    if (n <= 0)
        return (unsigned char)*text;
    for (int i = 0; i < 2; i++)
        total = total * 3u + walk(i ? 0 : n - 1, i ? text : "b");
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, "a"));
    return 0;
}
