/* Calls among gotos that go back, forward, and into a block.
 *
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

static int retry(int n)
{
    enum { AFTER_RETRY, AFTER_RETRY_2, AFTER_STATUS };
    struct retry_frame {
        unsigned short resume;
        int n;
        int tries;
        int status;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "retry", "retry at gotos.c:25", "retry at gotos.c:30", "retry at gotos.c:36", 0
    };
    UR_STACK(stack, struct retry_frame, 48, calls, ur_heap);
    int result = 0;
    int tries;
    int status;

enter:
    tries = 0;
    status = 0;
    if (n <= 0)
        goto done;
    if (n % 2)
        goto inside;
again:
    frame = UR_PUSH(stack);
    frame->resume = AFTER_RETRY;
    frame->n = n;
    frame->tries = tries;
    frame->status = status;
    n = 0;
    goto enter;
after_retry:
    n = frame->n;
    tries = frame->tries;
    status = frame->status;
    if (result == 0 && ++tries < 3)
        goto again;
    if (tries > 0) {
        status = 5;
    inside:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_RETRY_2;
        frame->tries = tries;
        frame->status = status;
        n = n - 1;
        goto enter;
    after_retry_2:
        tries = frame->tries;
        status = frame->status;
        status += result;
        if (status > 12)
            goto fail;
    }
    goto done;
fail:
    frame = UR_PUSH(stack);
    frame->resume = AFTER_STATUS;
    frame->tries = tries;
    n = -1;
    goto enter;
after_status:
    tries = frame->tries;
    status = result;
done:
    note(tries);
    result = status;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_RETRY)
            goto after_retry;
        if (frame->resume == AFTER_RETRY_2)
            goto after_retry_2;
        goto after_status;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%d\n", retry(depth));
    printf("%u\n", trace);
    return 0;
}
