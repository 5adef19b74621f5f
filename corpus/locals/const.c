/* Const parameters, locals and pointers, also through a typedef.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

typedef const unsigned fixed;

static unsigned scale(const int n, const char *const text)
{
    if (n == 0)
        return *text;
    fixed before = n * 3u;
    const char *const letter = text + n % 2;
    const unsigned table[] = {n, before};
    const unsigned below = scale(n - 1, n % 2 ? "ab" : "cd");
    return below * 7 + before + *letter + table[below % 2] + *text;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", scale(depth, "xy"));
    return 0;
}
