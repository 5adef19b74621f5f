/* One arm of a conditional is the variable that it is assigned to.
 */
#include <stdio.h>

static long tally;

#include <unrecurse.h>

int choose(int n)
{
    enum { AFTER_KEPT, AFTER_CHOOSE };
    struct choose_frame {
        unsigned short resume;
        int kept;
    } *frame;
    static const char *const calls[] = {
        "choose", "choose at arm_keeps_variable.c:12",
        "choose at arm_keeps_variable.c:13", 0
    };
    UR_STACK(stack, struct choose_frame, 96, calls, ur_heap);
    int result = 0;
    int kept;

enter:
    kept = n * 2;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    if (!(n % 2)) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_KEPT;
        n = n - 1;
        goto enter;
    after_kept:
        n = n + 1;
        kept = result;
    }
    if (n % 3) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CHOOSE;
        frame->kept = kept;
        n = n - 2;
        goto enter;
    after_choose:
        kept = frame->kept;
        n = n + 2;
        kept = result + kept;
    }
    result = kept + 1;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_KEPT)
            goto after_kept;
        goto after_choose;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)choose(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
