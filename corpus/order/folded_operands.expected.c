/* gcc reorders negated and narrowed operands, and both compilers copy struct arguments last.
 * A check for overflow would stop that folding, and so change the original's own output.
 *
 * flags: -fno-sanitize=signed-integer-overflow
 * order: compiler
 */
#include <stdio.h>

static long tally;

int negated_k;

#include <unrecurse.h>

int negated(int n)
{
    struct negated_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"negated", "negated at folded_operands.c:19", 0};
    UR_STACK(stack, struct negated_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            negated_k++;
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = -negated_k + result;
    }
    UR_FREE(stack);
    return result;
}

int narrowed(int n)
{
    struct narrowed_frame {
        long early_tally;
    } *frame;
    static const char *const calls[] = {"narrowed", "narrowed at folded_operands.c:28", 0};
    UR_STACK(stack, struct narrowed_frame, 96, calls, ur_heap);
    int result = 0;
    long early_tally;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            tally++;
            result = 1;
            break;
        }
        early_tally = tally;
        frame = UR_PUSH_NEW(stack);
        frame->early_tally = early_tally;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        early_tally = frame->early_tally;
        result = (int)(early_tally + result);
    }
    UR_FREE(stack);
    return result;
}

struct p {
    int a, b;
} q;

static int use(struct p p, int c)
{
    return p.a + c;
}

static int use2(int c, struct p p)
{
    return p.a + c;
}

int copied(int n)
{
    enum { AFTER_COPIED, AFTER_COPIED_2 };
    struct copied_frame {
        unsigned short resume;
        int use_result;
    } *frame;
    static const char *const calls[] = {
        "copied", "copied at folded_operands.c:51", "copied at folded_operands.c:51", 0
    };
    UR_STACK(stack, struct copied_frame, 96, calls, ur_heap);
    int result = 0;
    int use_result;
    int next_n;

    if (n <= 0) {
        q.a++;
        result = 1;
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        q.a++;
        result = 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_COPIED;
        n = next_n;
        goto descend;
    after_copied:
        n = n + 1;
    }
    use_result = use(q, result);
    next_n = n - 2;
    if (next_n <= 0) {
        q.a++;
        result = 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_COPIED_2;
        frame->use_result = use_result;
        n = next_n;
        goto descend;
    after_copied_2:
        use_result = frame->use_result;
        n = n + 2;
    }
    result = use_result + use2(result, q);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_COPIED)
            goto after_copied;
        goto after_copied_2;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)negated(i));
        printf(" %g", (double)narrowed(i));
        printf(" %g", (double)copied(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
