/* A typedef and an array's length depend on the build.
 *
 * also: -DWIDE
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef WIDE
typedef unsigned long word;
#define SLOTS 5
#else
typedef unsigned short word;
#define SLOTS 2
#endif

#include <unrecurse.h>

static word walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        word slots[SLOTS];
        word walk_result;
    } *frame;
    static const char *const active_calls[] = {
        "walk", "walk at varying_type.c:24", "walk at varying_type.c:24", 0
    };
    UR_STACK(stack, struct walk_frame, 96, active_calls, ur_heap);
    word result = 0;
    word walk_result;

enter:
    frame = UR_PUSH(stack);
    if (n <= 0) {
        result = (word)-1 / 3;
        goto leave;
    }
    for (int i = 0; i < SLOTS; i++)
        frame->slots[i] = (word)-n / (i + 1);
    frame->resume = AFTER_WALK;
    n = n - 1;
    goto enter;
after_walk:
    walk_result = result;
    frame->resume = AFTER_WALK_2;
    frame->walk_result = walk_result;
    n = 0;
    goto enter;
after_walk_2:
    walk_result = frame->walk_result;
    word mixed = walk_result / 2 + result;
    result = mixed ^ frame->slots[SLOTS - 1] ^ sizeof frame->slots;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%lu\n", (unsigned long)walk(depth));
    return 0;
}
