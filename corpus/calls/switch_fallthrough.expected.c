/* Calls in a switch's subject and in cases that fall through, inside a loop.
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

static int dispatch(int n)
{
    enum { AFTER_DISPATCH, AFTER_DISPATCH_2, AFTER_DISPATCH_3, AFTER_DISPATCH_4, AFTER_INNER };
    struct dispatch_frame {
        unsigned short resume;
        int n;
        int total;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "dispatch", "dispatch at switch_fallthrough.c:23",
        "dispatch at switch_fallthrough.c:25", "dispatch at switch_fallthrough.c:28",
        "dispatch at switch_fallthrough.c:31", "dispatch at switch_fallthrough.c:35", 0
    };
    UR_STACK(stack, struct dispatch_frame, 48, calls, ur_heap);
    int result = 0;

enter:;
    int total = 0;
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    for (int i = 0; i < 5; i++) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_DISPATCH;
        frame->n = n;
        frame->total = total;
        frame->i = i;
        n = -i;
        goto enter;
    after_dispatch:
        n = frame->n;
        total = frame->total;
        i = frame->i;
        switch (result) {
        case 0:
            frame = UR_PUSH(stack);
            frame->resume = AFTER_DISPATCH_2;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            n = n - 1;
            goto enter;
        after_dispatch_2:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            total += result % 100;
        /* fall through */
        default:
            frame = UR_PUSH(stack);
            frame->resume = AFTER_DISPATCH_3;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            n = -2;
            goto enter;
        after_dispatch_3:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            total += result;
            break;
        case 2:
            frame = UR_PUSH(stack);
            frame->resume = AFTER_DISPATCH_4;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            n = -(n % 2);
            goto enter;
        after_dispatch_4:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            if (result)
                continue;
        /* fall through */
        case 3: {
            int inner;
            frame = UR_PUSH(stack);
            frame->resume = AFTER_INNER;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            n = -i;
            goto enter;
        after_inner:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            inner = result;
            total += inner;
        }
        }
        note(total);
    }
    result = total;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_DISPATCH:
            goto after_dispatch;
        case AFTER_DISPATCH_2:
            goto after_dispatch_2;
        case AFTER_DISPATCH_3:
            goto after_dispatch_3;
        case AFTER_DISPATCH_4:
            goto after_dispatch_4;
        default:
            goto after_inner;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", dispatch(depth));
    printf("%u\n", trace);
    return 0;
}
