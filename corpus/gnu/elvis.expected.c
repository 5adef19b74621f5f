/* ?: without a middle evaluates its first operand once.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static unsigned find(int n)
{
    enum { AFTER_FIND, AFTER_FOUND, AFTER_FIND_2 };
    struct find_frame {
        unsigned short resume;
        int n;
        unsigned int found;
    } *frame;
    static const char *const calls[] = {
        "find", "find at elvis.c:23", "find at elvis.c:23", "find at elvis.c:24", 0
    };
    UR_STACK(stack, struct find_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    unsigned int tested;
    unsigned int tested_2;

enter:
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    unsigned int found;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_FIND;
    frame->n = n;
    n = n - 1;
    goto enter;
after_find:
    n = frame->n;
    tested = result % 3;
    if (tested) {
        found = tested;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FOUND;
        frame->n = n;
        n = -4;
        goto enter;
    after_found:
        n = frame->n;
        found = result;
    }
    tested_2 = note(n) % 2;
    if (tested_2) {
        result = tested_2;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FIND_2;
        frame->found = found;
        n = -2;
        goto enter;
    after_find_2:
        found = frame->found;
    }
    result = result + found;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_FIND)
            goto after_find;
        if (frame->resume == AFTER_FOUND)
            goto after_found;
        goto after_find_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", find(depth));
    printf("%u\n", trace);
    return 0;
}
