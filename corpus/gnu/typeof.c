/* Types taken from other locals and from a call, and case ranges and 128-bit values.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    unsigned char narrow = n;
    typeof(narrow) twin = narrow + 200;
    __auto_type wide = (unsigned __int128)n << 70;
    typeof(walk(0)) below = 1;
    switch (n) {
    case 1 ... 1000000:
        below = walk(n - 1);
    }
    return below * 3 + twin + (unsigned)(wide >> 69);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 100;

    printf("%u\n", walk(depth));
    return 0;
}
