/* Pointers into the frame stay valid across the call, as does one to the object itself.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct ring {
    struct ring *next;
    unsigned value;
};

static unsigned circle(int n)
{
    struct ring ring = {&ring, n};
    char text[16];
    char *end = text + sprintf(text, "%d", n);
    if (n == 0)
        return 0;
    unsigned below = circle(n - 1);
    return below * 3 + ring.next->next->value + (end - text) + end[-1];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%u\n", circle(depth));
    return 0;
}
