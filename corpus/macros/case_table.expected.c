/* A table macro writes the cases of a switch, calls and returns included.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define OPERATORS(X) X(0, +) X(1, ^) X(2, -)

#include <unrecurse.h>

static unsigned evaluate(int n)
{
    enum { AFTER_EVALUATE, AFTER_EVALUATE_2, AFTER_EVALUATE_3 };
    struct evaluate_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "evaluate", "evaluate at case_table.c:18", "evaluate at case_table.c:18",
        "evaluate at case_table.c:18", 0
    };
    UR_STACK(stack, struct evaluate_frame, 96, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 9;
        goto leave;
    }
    switch (n % 3) {
#define CASE(code, operator) \
    case code:               \
        return evaluate(n - 1) * 3 operator n;
        case 0:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_EVALUATE;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_evaluate:
        n = frame->n;
        result = result * 3 + n;
        goto leave;
        case 1:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_EVALUATE_2;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_evaluate_2:
        n = frame->n;
        result = result * 3 ^ n;
        goto leave;
        case 2:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_EVALUATE_3;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_evaluate_3:
        n = frame->n;
        result = result * 3 - n;
        goto leave;
#undef CASE
    }
    result = 0;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_EVALUATE)
            goto after_evaluate;
        if (frame->resume == AFTER_EVALUATE_2)
            goto after_evaluate_2;
        goto after_evaluate_3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", evaluate(depth));
    return 0;
}
