/* Times one loop of calls at every depth in turn, and prints the best time of each. At
 * some depths its calls cross from one chunk of the stack to the next, whatever size
 * chunks have. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DEPTHS = 2500, CALLS = 1500, WARM_UP = 10, ROUNDS = 15 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Goes down to level 0, where it makes the calls, each of which goes three levels further. */
unsigned long dive(int level, unsigned long seed, double *seconds)
{
    if (level < -3)
        return seed;
    if (level != 0)
        return (dive(level - 1, seed * 3, seconds) ^ seed) * 5;
    for (int i = -WARM_UP; i < CALLS; i++) {
        if (i == 0)
            *seconds = now();
        seed += dive(-1, seed, seconds) >> 3;
    }
    *seconds = now() - *seconds;
    return seed;
}

int main(void)
{
    static double best[DEPTHS];
    volatile unsigned long seed = 1;

    for (int round = 0; round < ROUNDS; round++) {
        for (int depth = 0; depth < DEPTHS; depth++) {
            double seconds = 0;
            seed = dive(depth, seed | 1, &seconds);
            if (round == 0 || seconds < best[depth])
                best[depth] = seconds;
        }
    }
    for (int depth = 0; depth < DEPTHS; depth++)
        printf("%.9f\n", best[depth]);
    return 0;
}
