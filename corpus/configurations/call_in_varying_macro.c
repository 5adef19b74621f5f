/* The macro around the call has another definition in another build, so expanding it must
 * keep both.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef DEBUG
#define CHECKED(value) ((value) % 1000 + 1)
#else
#define CHECKED(value) (value)
#endif

static unsigned walk(int n)
{
    return n == 0 ? 1 : CHECKED(walk(n - 1)) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
