/* The cycle closes through a table, one entry of which is no member.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned evaluate(int n);

static unsigned literal(int n)
{
    return n + 7;
}

enum negate_entry { AT_NEGATE, AT_TRIPLE, AT_EVALUATE };
static unsigned int negate_cycle(enum negate_entry entry, int n);

static unsigned negate(int n)
{
    return negate_cycle(AT_NEGATE, n);
}

static unsigned triple(int n)
{
    return negate_cycle(AT_TRIPLE, n);
}

static unsigned (*const handlers[])(int) = {literal, negate, triple};

#include <unrecurse.h>

static unsigned evaluate(int n)
{
    return negate_cycle(AT_EVALUATE, n);
}

/* The bodies of negate, triple and evaluate, which call each other. */
static unsigned int negate_cycle(enum negate_entry entry, int n)
{
    enum { AFTER_NEGATE, AFTER_TRIPLE };
    union negate_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char evaluate_return;
            int negate_n;
            int triple_n;
        } in_evaluate;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "negate", "evaluate at dispatch_table.c:29", "evaluate at dispatch_table.c:29",
        0
    };
    UR_STACK(stack, union negate_frame, 64, calls, ur_listed_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_EVALUATE, AFTER_EVALUATE_2 };
    unsigned char evaluate_return = NO_HELD_CALL;
    int negate_n = 0;
    int triple_n = 0;

    (void)negate; /* its entry may have no other use */
    (void)triple; /* its entry may have no other use */
    if (entry == AT_TRIPLE)
        goto enter_triple;
    if (entry == AT_EVALUATE)
        goto enter_evaluate;
    goto enter_negate;

enter_negate:
    {
        evaluate_return = AFTER_EVALUATE;
        negate_n = n;
        n = n - 1;
        goto enter_evaluate;
    after_evaluate:
        n = negate_n;
        result = -result ^ n;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_negate;
        }
        goto done;
    }

enter_triple:
    {
        evaluate_return = AFTER_EVALUATE_2;
        triple_n = n;
        n = n - 1;
        goto enter_evaluate;
    after_evaluate_2:
        n = triple_n;
        result = result * 3 + n;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_triple;
        }
        goto done;
    }

enter_evaluate:
    {
        unsigned int (*callee)(int);
        callee = handlers[n == 0 ? 0 : 1 + n % 2];
        if (callee == negate) {
            frame = UR_PUSH(stack);
            frame->in_evaluate.resume = AFTER_NEGATE;
            frame->in_evaluate.evaluate_return = evaluate_return;
            frame->in_evaluate.negate_n = negate_n;
            frame->in_evaluate.triple_n = triple_n;
            goto enter_negate;
        after_negate:
            evaluate_return = frame->in_evaluate.evaluate_return;
            negate_n = frame->in_evaluate.negate_n;
            triple_n = frame->in_evaluate.triple_n;
        } else if (callee == triple) {
            frame = UR_PUSH(stack);
            frame->in_evaluate.resume = AFTER_TRIPLE;
            frame->in_evaluate.evaluate_return = evaluate_return;
            frame->in_evaluate.negate_n = negate_n;
            frame->in_evaluate.triple_n = triple_n;
            goto enter_triple;
        after_triple:
            evaluate_return = frame->in_evaluate.evaluate_return;
            negate_n = frame->in_evaluate.negate_n;
            triple_n = frame->in_evaluate.triple_n;
        } else {
            result = callee(n);
        }
        result = result + 1;
        if (evaluate_return == AFTER_EVALUATE)
            goto after_evaluate;
        if (evaluate_return == AFTER_EVALUATE_2)
            goto after_evaluate_2;
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", evaluate(depth));
    return 0;
}
