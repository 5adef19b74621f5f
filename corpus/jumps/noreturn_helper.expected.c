/* A mutual cycle leaves through an error function, past locals that escape.
 *
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;
static unsigned reported;

static _Noreturn void fail(const unsigned *where)
{
    reported = *where;
    longjmp(on_error, 1);
}

static unsigned term(int n, const unsigned *above);

enum expression_entry { AT_EXPRESSION, AT_TERM };
static unsigned int expression_cycle(enum expression_entry entry, int n, const unsigned int *above);

static unsigned expression(int n, const unsigned *above)
{
    return expression_cycle(AT_EXPRESSION, n, above);
}

#include <unrecurse.h>

static unsigned term(int n, const unsigned *above)
{
    return expression_cycle(AT_TERM, n, above);
}

/* The bodies of expression and term, which call each other. */
static unsigned int expression_cycle(enum expression_entry entry, int n, const unsigned int *above)
{
    enum { AFTER_TERM, AFTER_EXPRESSION };
    union expression_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned int own;
        } in_expression;
        struct {
            unsigned short resume;
        } in_term;
    } *frame;
    static const char *const active_calls[] = {
        "expression", "expression at noreturn_helper.c:23",
        "term at noreturn_helper.c:30", 0
    };
    UR_STACK(stack, union expression_frame, 96, active_calls, ur_listed_heap);
    unsigned int result = 0;

    (void)term; /* its entry may have no other use */
    if (entry == AT_TERM)
        goto enter_term;
    goto enter_expression;

enter_expression:
    {
        frame = UR_PUSH(stack);
        frame->in_expression.own = *above + n;
        frame->in_expression.resume = AFTER_TERM;
        above = &frame->in_expression.own;
        goto enter_term;
    after_term:
        result = result + frame->in_expression.own;
        (void)UR_POP(stack);
        if (!UR_EMPTY(stack)) {
            frame = UR_TOP(stack);
            goto after_expression;
        }
        goto done;
    }

enter_term:
    {
        if (n == 0 && *above % 2)
            fail(above);
        if (n == 0) {
            result = 0;
            goto leave_term;
        }
        frame = UR_PUSH(stack);
        frame->in_term.resume = AFTER_EXPRESSION;
        n = n - 1;
        goto enter_expression;
    after_expression:
        (void)UR_POP(stack);
        result = result * 3;
    leave_term:
        if (!UR_EMPTY(stack)) {
            frame = UR_TOP(stack);
            goto after_term;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

static void attempt(int depth, unsigned seed)
{
    if (setjmp(on_error))
        printf("failed at %u\n", reported);
    else
        printf("%u\n", expression(depth, &seed));
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 500;

    for (unsigned seed = 0; seed < 4; seed++)
        attempt(depth, seed);
    return 0;
}
