/* One member calls setjmp and stays; the cycle that goes around it is still rewritten.
 *
 * refused: setjmp
 * remains: protect
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf *handler;
static unsigned evaluate(int n);

static unsigned protect(int n)
{
    jmp_buf here, *outer = handler;
    volatile unsigned value = 77;
    handler = &here;
    if (!setjmp(here))
        value = evaluate(n);
    handler = outer;
    return value;
}

enum apply_entry { AT_APPLY, AT_EVALUATE };
static unsigned int apply_cycle(enum apply_entry entry, int n);

static unsigned apply(int n)
{
    return apply_cycle(AT_APPLY, n);
}

#include <unrecurse.h>

static unsigned evaluate(int n)
{
    return apply_cycle(AT_EVALUATE, n);
}

/* The bodies of apply and evaluate, which call each other. */
static unsigned int apply_cycle(enum apply_entry entry, int n)
{
    enum { AFTER_EVALUATE };
    union apply_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char apply_return;
            int evaluate_n;
        } in_apply;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"apply", "apply at setjmp_member.c:27", 0};
    UR_STACK_AT(stack, union apply_frame, 0, 0, calls, ur_listed_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_APPLY };
    unsigned char apply_return = NO_HELD_CALL;
    int evaluate_n = 0;

    (void)apply; /* its entry may have no other use */
    if (entry == AT_EVALUATE)
        goto enter_evaluate;
    goto enter_apply;

enter_apply:
    {
        if (n == 400 || n == 800) {
            result = protect(n - 1);
        } else {
            frame = UR_PUSH(stack);
            frame->in_apply.resume = AFTER_EVALUATE;
            frame->in_apply.apply_return = apply_return;
            frame->in_apply.evaluate_n = evaluate_n;
            n = n - 1;
            goto enter_evaluate;
        after_evaluate:
            apply_return = frame->in_apply.apply_return;
            evaluate_n = frame->in_apply.evaluate_n;
        }
        result = result * 3;
        if (apply_return == AFTER_APPLY)
            goto after_apply;
        goto done;
    }

enter_evaluate:
    {
        if (n == 0 && handler != NULL)
            longjmp(*handler, 1);
        if (n == 0) {
            result = 1;
            goto leave_evaluate;
        }
        apply_return = AFTER_APPLY;
        evaluate_n = n;
        goto enter_apply;
    after_apply:
        n = evaluate_n;
        result = result ^ n;
    leave_evaluate:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_evaluate;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1000;

    printf("%u %u\n", evaluate(depth), evaluate(9));
    return 0;
}
