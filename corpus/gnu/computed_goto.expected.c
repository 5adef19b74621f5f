/* A threaded interpreter calls itself between computed jumps.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned run(int n)
{
    struct run_frame {
        unsigned int total;
        unsigned int bonus;
        const void *const *next;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"run", "run at computed_goto.c:20", 0};
    UR_STACK(stack, struct run_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    static const void *const steps[] = {&&add, &&call, &&add, &&stop};
    const void *const *next;
    unsigned int total;
    unsigned int bonus;

enter:
    next = steps;
    total = n;
    bonus = n * 7u;
    goto **next++;
add:
    total = total * 3 + bonus;
    goto **next++;
call:
    if (n > 0) {
        frame = UR_PUSH(stack);
        frame->next = next;
        frame->total = total;
        frame->bonus = bonus;
        n = n - 1;
        goto enter;
    after_run:
        next = frame->next;
        total = frame->total;
        bonus = frame->bonus;
        n = n + 1;
        total += result;
    }
    goto **next++;
stop:
    result = total;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_run;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", run(depth));
    return 0;
}
