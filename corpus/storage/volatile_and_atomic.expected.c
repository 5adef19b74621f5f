/* Volatile and atomic locals, saved and passed down.
 *
 * deep: 50000
 */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(volatile int n, atomic_uint *above)
{
    struct walk_frame {
        volatile int n;
        volatile unsigned int seen;
        _Atomic(unsigned int) own;
        _Atomic(unsigned int) kept;
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at volatile_and_atomic.c:16", 0};
    UR_STACK(stack, struct walk_frame, 48, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    volatile unsigned seen = n;
    frame->own = 1;
    _Atomic(unsigned int) kept = n;
    atomic_fetch_add(above, n);
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int below;
    frame->n = n;
    frame->seen = seen;
    frame->kept = kept;
    above = &frame->own;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    seen = frame->seen;
    kept = frame->kept;
    below = result;
    kept += below;
    result = below * 3 + seen + atomic_load(&frame->own) + kept + n;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    atomic_uint top = 0;
    printf("%u\n", walk(depth, &top));
    return 0;
}
