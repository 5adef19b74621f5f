/* Macros are defined, changed and removed inside the function.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
#define STEP 3
    if (n <= 0)
        return STEP;
#define DOWN(by) walk(n - (by))
    unsigned below = DOWN(1) * STEP;
#undef STEP
#define STEP 5
    return below + DOWN(n) * STEP + n;
#undef DOWN
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %d\n", walk(depth), STEP);
    return 0;
}
