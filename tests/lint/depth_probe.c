/* Runs generated functions, built with -finstrument-functions, on many inputs and coin tosses, and
 * prints the greatest depth that each reaches. Arguments: the indexes of those to run. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST = 3000, MOST_EVENTS = 30000, RUNS = 200 };

extern void (*const entries[])(int, int);
int coin(void);
void stop(void) __attribute__((noreturn));

static jmp_buf run_end;
static int depth, greatest, events;
static unsigned pattern, period, bias;

void stop(void)
{
    longjmp(run_end, 1);
}

/* Short repeating patterns find the cycles that a fair coin would soon leave. */
int coin(void)
{
    if (++events > MOST_EVENTS)
        stop();
    return period ? (int)(pattern >> events % period & 1) : (unsigned)rand() % 8 < bias;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names. */
void __cyg_profile_func_enter(void *function, void *site)
{
    (void)function, (void)site;
    if (++depth > greatest)
        greatest = depth;
    if (depth >= DEEPEST)
        stop();
}

void __cyg_profile_func_exit(void *function, void *site)
{
    (void)function, (void)site;
    depth--;
    coin();
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void run(void (*entry)(int, int), int number)
{
    static const int inputs[] = {0, 1, 2, 3, 5, 8, 100, 255, 99999, 1000000, -1, -2, -7, -99999};
    const int count = sizeof inputs / sizeof *inputs;
    depth = events = 0;
    pattern = (unsigned)rand();
    period = (unsigned)rand() % 6;
    bias = (unsigned)rand() % 9;
    if (!setjmp(run_end))
        entry(inputs[number % count], inputs[number / count % count]);
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        greatest = 0;
        for (int number = 0; number < RUNS && greatest < DEEPEST; number++)
            run(entries[atoi(arguments[i])], number);
        printf("%d\n", greatest);
    }
    return 0;
}
