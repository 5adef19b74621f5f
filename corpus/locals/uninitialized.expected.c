/* Locals that are not yet set at a call, or are set on some paths only.
 *
 * flags: -Wno-maybe-uninitialized -Wno-unknown-warning-option
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned later(int n)
{
    struct later_frame {
        bool flag;
        bool is_odd;
        const char *name;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"later", "later at uninitialized.c:22", 0};
    UR_STACK(stack, struct later_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    unsigned int after;
    bool flag;
    const char *name;
    bool is_odd;

    /* Down: the calls. */
    for (;;) {
        flag = 0;
        name = 0;
        if (n == 0) {
            result = 1;
            break;
        }
        is_odd = n % 2;
        if (is_odd) {
            flag = n % 3;
            name = "odd";
        }
        frame = UR_PUSH_NEW(stack);
        frame->flag = flag;
        frame->name = name;
        frame->is_odd = is_odd;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        flag = frame->flag;
        name = frame->name;
        is_odd = frame->is_odd;
        after = result;
        if (is_odd)
            after += flag + name[1];
        result = after * 3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", later(depth));
    return 0;
}
