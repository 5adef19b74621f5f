/* Only other flags compile statement expressions that hold calls.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#define max(a, b)                                                                                  \
    ({                                                                                             \
        int a_ = (a), b_ = (b);                                                                    \
        a_ > b_ ? a_ : b_;                                                                         \
    })

#include <unrecurse.h>

int largest(int n)
{
    enum { AFTER_LARGEST, AFTER_LARGEST_2, AFTER_LARGEST_3, AFTER_LARGEST_4 };
    struct largest_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int a_;
#endif
#if defined(OTHER)
        int chosen;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "largest", "largest at inactive_statement_expression.c:20",
        "largest at inactive_statement_expression.c:20",
        "largest at inactive_statement_expression.c:22",
        "largest at inactive_statement_expression.c:27", 0
    };
    UR_STACK(stack, struct largest_frame, 48, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int chosen;
#endif
#if defined(OTHER)
    int chosen_2;
#endif
#if defined(OTHER)
    double chosen_3;
#endif

enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#ifdef OTHER
    {
        int a_;
        int b_;
        frame = UR_PUSH(stack);
        frame->resume = AFTER_LARGEST;
        frame->n = n;
        n = n - 2;
        goto enter;
    after_largest:
        n = frame->n;
        a_ = result;
        b_ = (3);
        chosen = a_ > b_ ? a_ : b_;
    }
    {
        int a_;
        int b_;
        a_ = (2);
        frame = UR_PUSH(stack);
        frame->resume = AFTER_LARGEST_2;
        frame->n = n;
        frame->a_ = a_;
        frame->chosen = chosen;
        n = n - 3;
        goto enter;
    after_largest_2:
        n = frame->n;
        a_ = frame->a_;
        chosen = frame->chosen;
        b_ = result;
        chosen_2 = a_ > b_ ? a_ : b_;
    }
    tally += chosen + chosen_2;
    {
        double t;
        frame = UR_PUSH(stack);
        frame->resume = AFTER_LARGEST_3;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_largest_3:
        n = frame->n;
        t = result;
        t /= 4;
        chosen_3 = t;
    }
    tally += chosen_3 > 0.3;
#endif
    frame = UR_PUSH(stack);
    frame->resume = AFTER_LARGEST_4;
    frame->n = n;
    n = n - 1;
    goto enter;
after_largest_4:
    n = frame->n;
    result = result * 2 - n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
#if defined(OTHER)
        case AFTER_LARGEST:
            goto after_largest;
#endif
#if defined(OTHER)
        case AFTER_LARGEST_2:
            goto after_largest_2;
#endif
#if defined(OTHER)
        case AFTER_LARGEST_3:
            goto after_largest_3;
#endif
        default:
            goto after_largest_4;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)largest(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
