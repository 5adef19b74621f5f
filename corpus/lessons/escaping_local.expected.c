/* A local whose address escapes: the callees point into frames that are still waiting, so
 * those frames must never move.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct step {
    int number;
    const struct step *previous;
};

#include <unrecurse.h>

long walk(int n, const struct step *previous)
{
    struct walk_frame {
        struct step here;
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at escaping_local.c:24", 0};
    UR_STACK(stack, struct walk_frame, 48, active_calls, ur_heap);
    long result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        struct step initial_here = {n, previous};
        frame->here = initial_here;
    }

    if (n == 0) {
        long total = 0;
        for (const struct step *step = &frame->here; step != NULL; step = step->previous)
            total += step->number;
        result = total;
        goto leave;
    }
    n = n - 1;
    previous = &frame->here;
    goto enter;
after_walk:
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_walk;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 4;

    printf("%ld\n", walk(depth, NULL));
    return 0;
}
