/* Four members joined only by tail calls, with different parameters.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned idle(int n, unsigned hash);

enum stop_entry { AT_STOP, AT_RUN, AT_START, AT_IDLE };
static unsigned int stop_cycle(enum stop_entry entry, unsigned int hash, int n, char gear);

static unsigned stop(unsigned hash, int n)
{
    return stop_cycle(AT_STOP, hash, n, 0);
}

static unsigned run(int n, unsigned hash, char gear)
{
    return stop_cycle(AT_RUN, hash, n, gear);
}

static unsigned start(int n, unsigned hash)
{
    return stop_cycle(AT_START, hash, n, 0);
}

static unsigned idle(int n, unsigned hash)
{
    return stop_cycle(AT_IDLE, hash, n, 0);
}

/* The bodies of stop, run, start and idle, which call each other. */
static unsigned int stop_cycle(enum stop_entry entry, unsigned int hash, int n, char gear)
{
    (void)n;
    (void)stop; /* its entry may have no other use */
    (void)run; /* its entry may have no other use */
    (void)start; /* its entry may have no other use */
    if (entry == AT_RUN)
        goto enter_run;
    if (entry == AT_START)
        goto enter_start;
    if (entry == AT_IDLE)
        goto enter_idle;
    goto enter_stop;

enter_stop:
    {
        hash = hash * 7;
        goto enter_idle;
    }

enter_run:
    {
        if (n == 0)
            return hash;
        if (gear < 3) {
            n = n - 1;
            hash = hash + gear;
            gear = gear + 1;
            goto enter_run;
        }
        n = n - 1;
        goto enter_stop;
    }

enter_start:
    {
        hash = hash ^ n;
        gear = n % 3;
        goto enter_run;
    }

enter_idle:
    {
        if (n == 0)
            return hash;
        n = n - 1;
        hash = hash + 1;
        goto enter_start;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%u\n", idle(depth, 0));
    return 0;
}
