/* Structs and unions as parameters, locals and results; one member is set at a time.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct point {
    unsigned x, y;
};

union word {
    unsigned whole;
    unsigned char bytes[4];
};

static struct point travel(int n, struct point at)
{
    if (n == 0)
        return at;
    struct point start = at;
    union word word = {.whole = n};
    at.x += n;
    struct point end = travel(n - 1, (struct point){at.y, at.x});
    start.x = end.x;
    word.bytes[1] = 7;
    end.y += start.x + start.y + at.x + word.whole;
    return end;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct point end = travel(depth, (struct point){1, 2});
    printf("%u %u\n", end.x, end.y);
    return 0;
}
