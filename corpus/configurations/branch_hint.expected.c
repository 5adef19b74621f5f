/* A call under likely() and unlikely(), which other flags define differently.
 *
 * also: -DNO_HINTS
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef NO_HINTS
#define likely(x) (x)
#define unlikely(x) (x)
#else
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "walk", "walk at branch_hint.c:21", "walk at branch_hint.c:21", 0
    };
    UR_STACK(stack, struct walk_frame, 96, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (unlikely(n <= 0)) {
        result = 4;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->n = n;
    n = n - 1;
    goto enter;
after_walk:
    n = frame->n;
    if (result & 2) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK_2;
        frame->n = n;
        n = 0;
        goto enter;
    after_walk_2:
        n = frame->n;
        if (result) {
            result = (unsigned)n * 5;
            goto leave;
        }
    }
    result = (unsigned)n + 1;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10));
    return 0;
}
