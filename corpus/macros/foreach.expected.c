/* A loop macro declares the variable that the call must keep.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct item {
    unsigned value;
    struct item *child, *sibling;
};

#define FOR_EACH_CHILD(name, parent) \
    for (const struct item *name = (parent)->child; name != NULL; name = name->sibling)

#include <unrecurse.h>

static unsigned total(const struct item *item)
{
    struct total_frame {
        unsigned int sum;
        const struct item *child;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"total", "total at foreach.c:22", 0};
    UR_STACK(stack, struct total_frame, 48, calls, ur_heap);
    unsigned int result = 0;

enter:;
    unsigned sum = item->value;
    FOR_EACH_CHILD (child, item) {
        if (child->value % 7 == 6)
            continue;
        frame = UR_PUSH(stack);
        frame->sum = sum;
        frame->child = child;
        item = child;
        goto enter;
    after_total:
        sum = frame->sum;
        child = frame->child;
        sum = sum * 3 + result;
    }
    result = sum;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_total;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct item *items = calloc(2 * depth + 2, sizeof *items);
    for (int i = 0; i < 2 * depth; i += 2) {
        items[i].child = &items[i + 2];
        items[i + 2].sibling = &items[i + 1];
        items[i + 1].value = i;
    }
    printf("%u\n", total(items));
    free(items);
    return 0;
}
