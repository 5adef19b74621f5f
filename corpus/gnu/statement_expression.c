/* Statement expressions hold calls, locals and a return.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b)           \
    ({                      \
        typeof(a) a_ = (a); \
        typeof(b) b_ = (b); \
        a_ > b_ ? a_ : b_;  \
    })

static unsigned walk(int n)
{
    if (n <= 0)
        return 5 - n;
    unsigned scaled = 1 + ({
                          unsigned own = n * 3u;
                          unsigned below = walk(n - 1);
                          if (below % 7 == 0)
                              return own;
                          below + own;
                      });
    return MAX(walk(-(n % 50)), scaled % 97) + scaled;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%u\n", walk(depth));
    return 0;
}
