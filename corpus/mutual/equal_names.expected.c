/* Members share the names of parameters, locals, statics and labels; one's local is the
 * other's global.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned bias = 100;
static double right(long n);

enum left_entry { AT_LEFT, AT_RIGHT };
union left_results {
    char none;
    unsigned int left_value;
    double right_value;
};
static union left_results left_cycle(enum left_entry entry, int n, long right_n);

static unsigned left(int n)
{
    return left_cycle(AT_LEFT, n, 0).left_value;
}

#include <unrecurse.h>

static double right(long n)
{
    return left_cycle(AT_RIGHT, 0, n).right_value;
}

/* The bodies of left and right, which call each other. */
static union left_results left_cycle(enum left_entry entry, int n, long right_n)
{
    enum { AFTER_RIGHT };
    union left_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char left_return;
            unsigned int value;
            unsigned int bias_2;
            double right_value_2;
        } in_left;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls_2[] = {"left", "left at equal_names.c:18", 0};
    UR_STACK(stack, union left_frame, 32, calls_2, ur_heap);
    unsigned int left_value = 0;
    double right_value = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_LEFT };
    unsigned char left_return = NO_HELD_CALL;
    double right_value_2 = 0;
    union left_results results = {0};

    (void)right; /* its entry may have no other use */
    if (entry == AT_RIGHT)
        goto enter_right;
    goto enter_left;

enter_left:
    {
        static unsigned calls;
        unsigned int value;
        unsigned int bias_2;
        value = ++calls;
        bias_2 = 7;
        if (n == 0)
            goto done;
        frame = UR_PUSH(stack);
        frame->in_left.resume = AFTER_RIGHT;
        frame->in_left.value = value;
        frame->in_left.bias_2 = bias_2;
        frame->in_left.left_return = left_return;
        frame->in_left.right_value_2 = right_value_2;
        right_n = n - 1;
        goto enter_right;
    after_right:
        value = frame->in_left.value;
        bias_2 = frame->in_left.bias_2;
        left_return = frame->in_left.left_return;
        right_value_2 = frame->in_left.right_value_2;
        value += (unsigned)right_value;
done:
        left_value = (value + bias_2) % 1000;
        if (left_return == AFTER_LEFT)
            goto after_left;
        results.left_value = left_value;
        goto done_2;
    }

enter_right:
    {
        static double calls = 0.5;
        double value;
        value = calls++;
        if (right_n == 0)
            goto right_done;
        left_return = AFTER_LEFT;
        right_value_2 = value;
        n = right_n - 1;
        goto enter_left;
    after_left:
        value = right_value_2;
        value += left_value;
right_done:
        right_value = value + bias;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_right;
        }
        results.right_value = right_value;
        goto done_2;
    }
done_2:
    UR_FREE(stack);
    return results;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", left(depth));
    return 0;
}
