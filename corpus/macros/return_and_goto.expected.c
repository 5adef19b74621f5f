/* Macros that return from the function or jump to its label.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) \
    do {                   \
        if (!(condition))  \
            return -1;     \
    } while (0)
#define TRY(call)              \
    if ((status = (call)) < 0) \
    goto fail
static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static int load(int n)
{
    enum { AFTER_LOAD, AFTER_LOAD_2, AFTER_LOAD_3 };
    struct load_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "load", "load at return_and_goto.c:31", "load at return_and_goto.c:32",
        "load at return_and_goto.c:33", 0
    };
    UR_STACK(stack, struct load_frame, 96, calls, ur_heap);
    int result = 0;
    int status;

enter:
    do {
        if (!(n != -2)) {
            result = -1;
            goto leave;
        }
    } while (0);
    if (n <= 0) {
        result = 0;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_LOAD;
    frame->n = n;
    n = n - 1;
    goto enter;
after_load:
    n = frame->n;
    if ((status = result) < 0)
    goto fail;
    do {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_LOAD_2;
        frame->n = n;
        n = -1;
        goto enter;
    after_load_2:
        n = frame->n;
        if (!(result == 0)) {
            result = -1;
            goto leave;
        }
    } while (0);
    frame = UR_PUSH(stack);
    frame->resume = AFTER_LOAD_3;
    frame->n = n;
    n = n % 5 ? 0 : -2;
    goto enter;
after_load_3:
    n = frame->n;
    if ((status = result) < 0)
    goto fail;
    result = status + 1;
    goto leave;
fail:
    note(n);
    result = n % 2 ? status : 0;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_LOAD)
            goto after_load;
        if (frame->resume == AFTER_LOAD_2)
            goto after_load_2;
        goto after_load_3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d\n", load(depth));
    printf("%u\n", trace);
    return 0;
}
