/* Calls in return statements whose value is converted from member to member.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static double real(int n);

enum byte_entry { AT_BYTE, AT_WHOLE, AT_REAL };
union byte_results {
    char none;
    unsigned char byte_value;
    int whole_value;
    double real_value;
};
static union byte_results byte_cycle(enum byte_entry entry, int n);

static unsigned char byte(int n)
{
    return byte_cycle(AT_BYTE, n).byte_value;
}

static int whole(int n)
{
    return byte_cycle(AT_WHOLE, n).whole_value;
}

#include <unrecurse.h>

static double real(int n)
{
    return byte_cycle(AT_REAL, n).real_value;
}

/* The bodies of byte, whole and real, which call each other. */
static union byte_results byte_cycle(enum byte_entry entry, int n)
{
    enum { AFTER_WHOLE };
    union byte_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char real_return;
            unsigned char byte_return;
        } in_real;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"byte", "real at tail_changes_type.c:24", 0};
    UR_STACK(stack, union byte_frame, 192, calls, ur_heap);
    unsigned char byte_value = 0;
    int whole_value = 0;
    double real_value = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_REAL, AFTER_REAL_2, AFTER_BYTE };
    unsigned char real_return = NO_HELD_CALL;
    unsigned char byte_return = NO_HELD_CALL;
    union byte_results results = {0};

    (void)byte; /* its entry may have no other use */
    (void)whole; /* its entry may have no other use */
    if (entry == AT_WHOLE)
        goto enter_whole;
    if (entry == AT_REAL)
        goto enter_real;
    goto enter_byte;

enter_byte:
    {
        if (n == 0) {
            byte_value = 0;
            goto leave_byte;
        }
        real_return = AFTER_REAL;
        n = n - 1;
        goto enter_real;
    after_real:
        byte_value = (int)real_value;
    leave_byte:
        if (byte_return == AFTER_BYTE)
            goto after_byte;
        results.byte_value = byte_value;
        goto done;
    }

enter_whole:
    {
        if (n % 2) {
            byte_return = AFTER_BYTE;
            goto enter_byte;
        after_byte:
            real_value = byte_value;
        } else {
            real_return = AFTER_REAL_2;
            n = n - 1;
            goto enter_real;
        after_real_2:;
        }
        whole_value = real_value;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_whole;
        }
        results.whole_value = whole_value;
        goto done;
    }

enter_real:
    {
        if (n <= 1) {
            real_value = 300.75;
            goto leave_real;
        }
        frame = UR_PUSH(stack);
        frame->in_real.resume = AFTER_WHOLE;
        frame->in_real.real_return = real_return;
        frame->in_real.byte_return = byte_return;
        goto enter_whole;
    after_whole:
        real_return = frame->in_real.real_return;
        byte_return = frame->in_real.byte_return;
        real_value = whole_value;
    leave_real:
        if (real_return == AFTER_REAL)
            goto after_real;
        if (real_return == AFTER_REAL_2)
            goto after_real_2;
        results.real_value = real_value;
        goto done;
    }
done:
    UR_FREE(stack);
    return results;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 9;

    printf("%g %g\n", real(depth), real(2));
    return 0;
}
