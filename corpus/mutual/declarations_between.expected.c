/* Types, globals and helpers appear between the members, and the first is used early.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned late(int n);

enum early_entry { AT_EARLY, AT_LATE };
static unsigned int early_cycle(enum early_entry entry, int n);

static unsigned early(int n)
{
    return early_cycle(AT_EARLY, n);
}

static unsigned use_early(int n)
{
    return early(n) + 1;
}

typedef struct {
    unsigned weight;
} load;

static const load table[] = {{3}, {5}};

static unsigned weigh(load item)
{
    return item.weight;
}

#include <unrecurse.h>

static unsigned late(int n)
{
    return early_cycle(AT_LATE, n);
}

/* The bodies of early and late, which call each other. */
static unsigned int early_cycle(enum early_entry entry, int n)
{
    enum { AFTER_EARLY };
    union early_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char late_return;
            load item;
            int early_n;
        } in_late;
    } *frame;
    static const char *const calls[] = {"early", "late at declarations_between.c:34", 0};
    UR_STACK(stack, union early_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_LATE };
    unsigned char late_return = NO_HELD_CALL;
    int early_n = 0;

    (void)late; /* its entry may have no other use */
    if (entry == AT_LATE)
        goto enter_late;
    goto enter_early;

enter_early:
    {
        if (n == 0) {
            result = 1;
            goto leave_early;
        }
        late_return = AFTER_LATE;
        early_n = n;
        n = n - 1;
        goto enter_late;
    after_late:
        n = early_n;
        result = result * 3 + n;
    leave_early:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_early;
        }
        goto done;
    }

enter_late:
    {
        load item;
        item = table[n % 2];
        if (n == 0) {
            result = 2;
            goto leave_late;
        }
        frame = UR_PUSH(stack);
        frame->in_late.resume = AFTER_EARLY;
        frame->in_late.item = item;
        frame->in_late.late_return = late_return;
        frame->in_late.early_n = early_n;
        n = n - 1;
        goto enter_early;
    after_early:
        item = frame->in_late.item;
        late_return = frame->in_late.late_return;
        early_n = frame->in_late.early_n;
        result = result ^ weigh(item);
    leave_late:
        if (late_return == AFTER_LATE)
            goto after_late;
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", use_early(depth));
    return 0;
}
