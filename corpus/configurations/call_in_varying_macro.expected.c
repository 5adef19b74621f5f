/* The macro around the call has another definition in another build, so expanding it must
 * keep both.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef DEBUG
#define CHECKED(value) ((value) % 1000 + 1)
#else
#define CHECKED(value) (value)
#endif

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
#if defined(DEBUG)
        int holds;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at call_in_varying_macro.c:18",
        "walk at call_in_varying_macro.c:18", 0
    };
    UR_STACK(stack, struct walk_frame, 64, calls, ur_listed_heap);
    unsigned int result = 0;
#if defined(DEBUG)
    int holds;
#endif

    goto enter;
enter:;
#if defined(DEBUG)
    holds = n == 0;
    result = 0;
    if (holds) {
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->n = n;
        frame->holds = holds;
        n = n - 1;
        goto enter;
    after_walk:
        n = frame->n;
        holds = frame->holds;
    }
    result = holds ? 1 : (result % 1000 + 1) * 3 ^ n;
    goto leave;
#else
    if (n == 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->n = n;
    n = n - 1;
    goto enter;
after_walk_2:
    n = frame->n;
    result = result * 3 ^ n;
    goto leave;
#endif
    goto leave;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(DEBUG)
        if (frame->resume == AFTER_WALK)
            goto after_walk;
#endif
#if !defined(DEBUG)
        if (frame->resume == AFTER_WALK_2)
            goto after_walk_2;
#endif
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
