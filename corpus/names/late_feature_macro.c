/* The function comes before a feature macro and the headers that depend on it.
 *
 * deep: 50000
 */
static unsigned walk(int n)
{
    return n == 0 ? 1 : walk(n - 1) * 3 ^ n;
}

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    char *text;
    if (asprintf(&text, "%u", walk(depth)) < 0)
        return 1;
    puts(text);
    free(text);
    return 0;
}
