/* Locals keep an alignment larger than malloc's, in every chunk.
 *
 * deep: 20000
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct line {
    _Alignas(64) unsigned value;
};

static unsigned misplaced;

static unsigned walk(int n, const struct line *above, const char *page)
{
    struct line line = {above->value + n};
    _Alignas(256) char own[3] = {n % 100};
    misplaced += (uintptr_t)above % 64 != 0 || (uintptr_t)page % 256 != 0;
    if (n == 0)
        return line.value;
    return walk(n - 1, &line, own) * 3 + line.value + own[0];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 200;

    printf("%u\n", walk(depth, &(struct line){1}, NULL));
    printf("%u misplaced\n", misplaced);
    return 0;
}
