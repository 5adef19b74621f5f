/* Each branch of an #if chain makes its own calls.
 *
 * also: -DMODE=1
 * also: -DMODE=2
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2, AFTER_WALK_3, AFTER_WALK_4, AFTER_WALK_5 };
    struct walk_frame {
        unsigned short resume;
        int n;
#if MODE == 1
        unsigned int walk_result;
#endif
#if !(MODE == 1) && MODE == 2
        int holds;
#endif
#if !(MODE == 1) && MODE == 2
        unsigned int walk_result_3;
#endif
#if !(MODE == 1) && MODE == 2
        unsigned int walk_result_4;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at inactive_call.c:15", "walk at inactive_call.c:15",
        "walk at inactive_call.c:17", "walk at inactive_call.c:17",
        "walk at inactive_call.c:19", 0
    };
    UR_STACK(stack, struct walk_frame, 32, calls, ur_listed_heap);
    unsigned int result = 0;
#if MODE == 1
    unsigned int walk_result;
#endif
#if !(MODE == 1) && MODE == 2
    int holds;
#endif
#if !(MODE == 1) && MODE == 2
    unsigned int walk_result_3;
#endif
#if !(MODE == 1) && MODE == 2
    unsigned int walk_result_4;
#endif

    goto enter;
enter:
    if (n <= 0) {
        result = 1 - n;
        goto leave;
    }
#if MODE == 1
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->n = n;
    n = n - 2;
    goto enter;
after_walk:
    n = frame->n;
    walk_result = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->n = n;
    frame->walk_result = walk_result;
    n = -1;
    goto enter;
after_walk_2:
    n = frame->n;
    walk_result = frame->walk_result;
    unsigned below = walk_result + result;
#elif MODE == 2
    unsigned below;
    holds = !!(n % 2);
    walk_result_3 = 0;
    walk_result_4 = 0;
    if (holds) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK_3;
        frame->n = n;
        frame->holds = holds;
        frame->walk_result_4 = walk_result_4;
        n = n - 1;
        goto enter;
    after_walk_3:
        n = frame->n;
        holds = frame->holds;
        walk_result_4 = frame->walk_result_4;
        walk_result_3 = result;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK_4;
        frame->n = n;
        frame->holds = holds;
        frame->walk_result_3 = walk_result_3;
        n = n - 3;
        goto enter;
    after_walk_4:
        n = frame->n;
        holds = frame->holds;
        walk_result_3 = frame->walk_result_3;
        walk_result_4 = result;
    }
    below = holds ? walk_result_3 : walk_result_4 * 7;
#else
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_5;
    frame->n = n;
    n = n - 1;
    goto enter;
after_walk_5:
    n = frame->n;
    below = result;
#endif
    result = below * 3 ^ n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
#if MODE == 1
        case AFTER_WALK:
            goto after_walk;
#endif
#if MODE == 1
        case AFTER_WALK_2:
            goto after_walk_2;
#endif
#if !(MODE == 1) && MODE == 2
        case AFTER_WALK_3:
            goto after_walk_3;
#endif
#if !(MODE == 1) && MODE == 2
        case AFTER_WALK_4:
            goto after_walk_4;
#endif
#if !(MODE == 1) && !(MODE == 2)
        case AFTER_WALK_5:
            goto after_walk_5;
#endif
        default:
            break;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
