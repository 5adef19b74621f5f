/* Attributes on members and locals, and builtins around calls.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned second(int n, const char *text)
    __attribute__((nonnull, warn_unused_result));

enum first_entry { AT_FIRST, AT_SECOND };
static unsigned int first_cycle(enum first_entry entry, int n, const char *text);

__attribute__((noinline, pure)) static unsigned first(int n)
{
    return first_cycle(AT_FIRST, n, 0);
}

#include <unrecurse.h>

__attribute__((cold)) static unsigned second(int n, const char *text)
{
    return first_cycle(AT_SECOND, n, text);
}

/* The bodies of first and second, which call each other. */
static unsigned int first_cycle(enum first_entry entry, int n, const char *text)
{
    enum { AFTER_SECOND };
    union first_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char first_return;
            int n;
            int second_n;
            unsigned int second_total;
            const char *second_text;
        } in_first;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"first", "first at attributes.c:17", 0};
    UR_STACK(stack, union first_frame, 32, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_TOTAL, AFTER_FIRST };
    unsigned char first_return = NO_HELD_CALL;
    int second_n = 0;
    const char *second_text = 0;
    unsigned int second_total = 0;

    (void)second; /* its entry may have no other use */
    if (entry == AT_SECOND)
        goto enter_second;
    goto enter_first;

enter_first:
    {
        unsigned int spare;
        spare = 0;
        (void)spare;
        if (__builtin_expect(n == 0, 0)) {
            result = 1;
            goto leave_first;
        }
        frame = UR_PUSH(stack);
        frame->in_first.resume = AFTER_SECOND;
        frame->in_first.n = n;
        frame->in_first.first_return = first_return;
        frame->in_first.second_n = second_n;
        frame->in_first.second_text = second_text;
        frame->in_first.second_total = second_total;
        n = n - 1;
        text = "ab";
        goto enter_second;
    after_second:
        n = frame->in_first.n;
        first_return = frame->in_first.first_return;
        second_n = frame->in_first.second_n;
        second_text = frame->in_first.second_text;
        second_total = frame->in_first.second_total;
        if (__builtin_expect(result % 2, 1)) {
            result = n;
            goto leave_first;
        }
        result = n + 3 + sizeof "first";
    leave_first:
        if (first_return == AFTER_TOTAL)
            goto after_total;
        if (first_return == AFTER_FIRST)
            goto after_first;
        goto done;
    }

enter_second:
    {
        unsigned int total;
        first_return = AFTER_TOTAL;
        second_n = n;
        second_text = text;
        goto enter_first;
    after_total:
        n = second_n;
        text = second_text;
        total = result;
        switch (n % 2) {
        case 0:
            first_return = AFTER_FIRST;
            second_n = n;
            second_text = text;
            second_total = total;
            n = 0;
            goto enter_first;
        after_first:
            n = second_n;
            text = second_text;
            total = second_total;
            total += result;
            __attribute__((fallthrough));
        case 1:
            result = total + text[n % 2];
            goto leave_second;
        }
        __builtin_unreachable();
    leave_second:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_second;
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

    printf("%u\n", first(depth));
    return 0;
}
