/* Three separate cycles in one file; the outer ones call the inner at every level.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned digits(unsigned n)
{
    struct digits_frame {
        unsigned int n;
    } *frame;
    static const char *const calls[] = {"digits", "digits at stacked_cycles.c:10", 0};
    UR_STACK(stack, struct digits_frame, 192, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n < 10) {
            result = n;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->n = n;
        n = n / 10;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        n = frame->n;
        result = result * 3 ^ n % 10;
    }
    UR_FREE(stack);
    return result;
}

static unsigned odd(int n);

enum even_entry { AT_EVEN, AT_ODD };
static unsigned int even_cycle(enum even_entry entry, int n);

static unsigned even(int n)
{
    return even_cycle(AT_EVEN, n);
}

static unsigned odd(int n)
{
    return even_cycle(AT_ODD, n);
}

/* The bodies of even and odd, which call each other. */
static unsigned int even_cycle(enum even_entry entry, int n)
{
    enum { AFTER_ODD };
    union even_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char even_return;
            int n;
            int odd_n;
        } in_even;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"even", "even at stacked_cycles.c:17", 0};
    UR_STACK(stack, union even_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_EVEN };
    unsigned char even_return = NO_HELD_CALL;
    int odd_n = 0;

    (void)odd; /* its entry may have no other use */
    if (entry == AT_ODD)
        goto enter_odd;
    goto enter_even;

enter_even:
    {
        if (n == 0) {
            result = 0;
            goto leave_even;
        }
        frame = UR_PUSH(stack);
        frame->in_even.resume = AFTER_ODD;
        frame->in_even.n = n;
        frame->in_even.even_return = even_return;
        frame->in_even.odd_n = odd_n;
        n = n - 1;
        goto enter_odd;
    after_odd:
        n = frame->in_even.n;
        even_return = frame->in_even.even_return;
        odd_n = frame->in_even.odd_n;
        result = result * 5 + digits(n);
    leave_even:
        if (even_return == AFTER_EVEN)
            goto after_even;
        goto done;
    }

enter_odd:
    {
        if (n == 0) {
            result = 1;
            goto leave_odd;
        }
        even_return = AFTER_EVEN;
        odd_n = n;
        n = n - 1;
        goto enter_even;
    after_even:
        n = odd_n;
        result = result * 7 + n;
    leave_odd:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_odd;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

static unsigned outer(int n)
{
    struct outer_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"outer", "outer at stacked_cycles.c:27", 0};
    UR_STACK(stack, struct outer_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 2;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 3 + even(n % 7);
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 30;

    printf("%u %u\n", outer(depth), even(depth));
    return 0;
}
