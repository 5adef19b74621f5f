/* Members that return nothing, a number, a pointer and a struct.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct range {
    unsigned low, high;
};

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

static struct range bounds(int n);

enum record_entry { AT_RECORD, AT_NAME, AT_RATIO, AT_BOUNDS };
union record_results {
    char none;
    const char *name_value;
    double ratio_value;
    struct range bounds_value;
};
static union record_results record_cycle(enum record_entry entry, int n);

static void record(int n)
{
    record_cycle(AT_RECORD, n);
}

static const char *name(int n)
{
    return record_cycle(AT_NAME, n).name_value;
}

static double ratio(int n)
{
    return record_cycle(AT_RATIO, n).ratio_value;
}

#include <unrecurse.h>

static struct range bounds(int n)
{
    return record_cycle(AT_BOUNDS, n).bounds_value;
}

/* The bodies of record, name, ratio and bounds, which call each other. */
static union record_results record_cycle(enum record_entry entry, int n)
{
    enum { AFTER_BOUNDS };
    union record_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char record_return;
            unsigned char name_return;
            unsigned char ratio_return;
            int bounds_n;
        } in_record;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"record", "record at return_types.c:25", 0};
    UR_STACK(stack, union record_frame, 64, calls, ur_heap);
    const char *name_value = 0;
    double ratio_value = 0;
    struct range bounds_value;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_RECORD, AFTER_NAME, AFTER_RATIO };
    unsigned char record_return = NO_HELD_CALL;
    unsigned char name_return = NO_HELD_CALL;
    unsigned char ratio_return = NO_HELD_CALL;
    int bounds_n = 0;
    union record_results results = {0};

    (void)n;
    (void)name; /* its entry may have no other use */
    (void)n;
    (void)ratio; /* its entry may have no other use */
    (void)bounds; /* its entry may have no other use */
    if (entry == AT_NAME)
        goto enter_name;
    if (entry == AT_RATIO)
        goto enter_ratio;
    if (entry == AT_BOUNDS)
        goto enter_bounds;
    goto enter_record;

enter_record:
    {
        frame = UR_PUSH(stack);
        frame->in_record.resume = AFTER_BOUNDS;
        frame->in_record.record_return = record_return;
        frame->in_record.name_return = name_return;
        frame->in_record.ratio_return = ratio_return;
        frame->in_record.bounds_n = bounds_n;
        goto enter_bounds;
    after_bounds:
        record_return = frame->in_record.record_return;
        name_return = frame->in_record.name_return;
        ratio_return = frame->in_record.ratio_return;
        bounds_n = frame->in_record.bounds_n;
        note(bounds_value.high);
        if (record_return == AFTER_RECORD)
            goto after_record;
        goto done;
    }

enter_name:
    {
        if (n > 0) {
            record_return = AFTER_RECORD;
            n = n - 1;
            goto enter_record;
        after_record:;
        }
        name_value = trace % 2 ? "odd" : "even";
        if (name_return == AFTER_NAME)
            goto after_name;
        results.name_value = name_value;
        goto done;
    }

enter_ratio:
    {
        name_return = AFTER_NAME;
        goto enter_name;
    after_name:
        ratio_value = name_value[0] / 4.0;
        if (ratio_return == AFTER_RATIO)
            goto after_ratio;
        results.ratio_value = ratio_value;
        goto done;
    }

enter_bounds:
    {
        struct range range_2;
        ratio_return = AFTER_RATIO;
        bounds_n = n;
        goto enter_ratio;
    after_ratio:
        n = bounds_n;
        {
            struct range initial_range_2 = {n, ratio_value * 2};
            range_2 = initial_range_2;
        }
        range_2.high += range_2.low;
        bounds_value = range_2;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_bounds;
        }
        results.bounds_value = bounds_value;
        goto done;
    }
done:
    UR_FREE(stack);
    return results;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    record(depth);
    printf("%u\n", trace);
    return 0;
}
