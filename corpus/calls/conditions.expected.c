/* Calls in the conditions of an else-if chain run only when they are reached.
 *
 * deep: 100000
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

static int grade(int n)
{
    enum { AFTER_GRADE, AFTER_GRADE_2, AFTER_GRADE_3 };
    struct grade_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "grade", "grade at conditions.c:22", "grade at conditions.c:24",
        "grade at conditions.c:28", 0
    };
    UR_STACK(stack, struct grade_frame, 96, calls, ur_heap);
    int result = 0;

enter:
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_GRADE;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_grade:
        n = frame->n;
        if (result == 0) {
            result = 1;
            goto leave;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_GRADE_2;
            frame->n = n;
            n = -(n % 2);
            goto enter;
        after_grade_2:
            n = frame->n;
            if (result) {
                result = 2;
                goto leave;
            } else if (n % 3 == 0) {
                result = 3;
                goto leave;
            } else {
                frame = UR_PUSH(stack);
                frame->resume = AFTER_GRADE_3;
                n = 0;
                goto enter;
            after_grade_3:
                if (!result) {
                    result = 0;
                    goto leave;
                }
            }
        }
    }
    result = 4;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_GRADE)
            goto after_grade;
        if (frame->resume == AFTER_GRADE_2)
            goto after_grade_2;
        goto after_grade_3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%d\n", grade(depth));
    printf("%u\n", trace);
    return 0;
}
