/* A member's address is stored, compared and called from outside.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned down(int n);

static unsigned (*last_seen)(int);

enum across_entry { AT_ACROSS, AT_DOWN };
static unsigned int across_cycle(enum across_entry entry, int n);

static unsigned across(int n)
{
    return across_cycle(AT_ACROSS, n);
}

#include <unrecurse.h>

static unsigned down(int n)
{
    return across_cycle(AT_DOWN, n);
}

/* The bodies of across and down, which call each other. */
static unsigned int across_cycle(enum across_entry entry, int n)
{
    enum { AFTER_DOWN };
    union across_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char across_return;
            int n;
            int down_n;
        } in_across;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"across", "across at address_taken.c:15", 0};
    UR_STACK(stack, union across_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_ACROSS };
    unsigned char across_return = NO_HELD_CALL;
    int down_n = 0;

    if (entry == AT_DOWN)
        goto enter_down;
    goto enter_across;

enter_across:
    {
        last_seen = down;
        if (n == 0) {
            result = 1;
            goto leave_across;
        }
        frame = UR_PUSH(stack);
        frame->in_across.resume = AFTER_DOWN;
        frame->in_across.n = n;
        frame->in_across.across_return = across_return;
        frame->in_across.down_n = down_n;
        n = n - 1;
        goto enter_down;
    after_down:
        n = frame->in_across.n;
        across_return = frame->in_across.across_return;
        down_n = frame->in_across.down_n;
        result = result * 3 + n;
    leave_across:
        if (across_return == AFTER_ACROSS)
            goto after_across;
        goto done;
    }

enter_down:
    {
        if (n == 0) {
            result = 2;
            goto leave_down;
        }
        across_return = AFTER_ACROSS;
        down_n = n;
        n = n - 1;
        goto enter_across;
    after_across:
        n = down_n;
        result = result * 5 + n;
    leave_down:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_down;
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

    unsigned (*entry)(int) = across;
    printf("%u\n", entry(depth));
    printf("%d %u\n", last_seen == down, last_seen(3));
    return 0;
}
