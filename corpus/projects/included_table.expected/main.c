/* A body includes a table of its own labels, as interpreters do.
 *
 * deep: 50000
 * textbook: no
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned run(unsigned n)
{
    struct run_frame {
        unsigned int n;
        unsigned int total;
        int step;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"run", "run at main.c:20", 0};
    UR_STACK(stack, struct run_frame, 64, calls, ur_listed_heap);
    unsigned int result = 0;
    unsigned int total;
    int step;

enter:
    total = n * 3;
    step = n == 0 ? 2 : 0;
{
#include "steps.h"

    NEXT();
add:
    total += n;
    NEXT();
descend:
    frame = UR_PUSH(stack);
    frame->n = n;
    frame->total = total;
    frame->step = step;
    n = n - 1;
    goto enter;
after_run:
    n = frame->n;
    total = frame->total;
    step = frame->step;
    total ^= result;
    NEXT();
finish:
    result = total;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_run;
    }
    UR_FREE(stack);
    return result;
    }
}

int main(int argc, char **argv)
{
    printf("%u\n", run(argc > 1 ? (unsigned)atoi(argv[1]) : 10));
    return 0;
}
