/* Two public members are entered from outside; the static one never is.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned first(int n);
unsigned third(int n, unsigned bias);

enum second_entry { AT_SECOND, AT_FIRST, AT_THIRD };
static unsigned int second_cycle(enum second_entry entry, int n, unsigned int bias);

static unsigned second(int n)
{
    return second_cycle(AT_SECOND, n, 0);
}

unsigned first(int n)
{
    return second_cycle(AT_FIRST, n, 0);
}

#include <unrecurse.h>

unsigned third(int n, unsigned bias)
{
    return second_cycle(AT_THIRD, n, bias);
}

/* The bodies of second, first and third, which call each other. */
static unsigned int second_cycle(enum second_entry entry, int n, unsigned int bias)
{
    enum { AFTER_THIRD, AFTER_THIRD_2 };
    union second_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char second_return;
            unsigned char first_return;
            int n;
            int first_n;
            unsigned int third_bias;
        } in_second;
        struct {
            unsigned short resume;
            unsigned int bias;
        } in_third;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "second", "second at several_entries.c:13", "third at several_entries.c:23", 0
    };
    UR_STACK(stack, union second_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_SECOND, AFTER_FIRST };
    unsigned char second_return = NO_HELD_CALL;
    int first_n = 0;
    unsigned char first_return = NO_HELD_CALL;
    unsigned int third_bias = 0;

    (void)second; /* its entry may have no other use */
    if (entry == AT_FIRST)
        goto enter_first;
    if (entry == AT_THIRD)
        goto enter_third;
    goto enter_second;

enter_second:
    {
        if (n == 0) {
            result = 2;
            goto leave_second;
        }
        frame = UR_PUSH(stack);
        frame->in_second.resume = AFTER_THIRD;
        frame->in_second.n = n;
        frame->in_second.second_return = second_return;
        frame->in_second.first_n = first_n;
        frame->in_second.first_return = first_return;
        frame->in_second.third_bias = third_bias;
        bias = n;
        n = n - 1;
        goto enter_third;
    after_third:
        n = frame->in_second.n;
        second_return = frame->in_second.second_return;
        first_n = frame->in_second.first_n;
        first_return = frame->in_second.first_return;
        third_bias = frame->in_second.third_bias;
        result = result * 5 + n;
    leave_second:
        if (second_return == AFTER_SECOND)
            goto after_second;
        goto done;
    }

enter_first:
    {
        if (n == 0) {
            result = 1;
            goto leave_first;
        }
        second_return = AFTER_SECOND;
        first_n = n;
        n = n - 1;
        goto enter_second;
    after_second:
        n = first_n;
        result = result * 3 + n;
    leave_first:
        if (first_return == AFTER_FIRST)
            goto after_first;
        goto done;
    }

enter_third:
    {
        if (n == 0) {
            result = bias;
            goto leave_third;
        }
        if (n % 2) {
            first_return = AFTER_FIRST;
            third_bias = bias;
            n = n - 1;
            goto enter_first;
        after_first:
            bias = third_bias;
        } else {
            frame = UR_PUSH(stack);
            frame->in_third.resume = AFTER_THIRD_2;
            frame->in_third.bias = bias;
            n = n - 1;
            bias = bias + 1;
            goto enter_third;
        after_third_2:
            bias = frame->in_third.bias;
        }
        result = result ^ bias;
    leave_third:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_THIRD)
                goto after_third;
            goto after_third_2;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u\n", first(depth), third(depth, 4));
    return 0;
}
