/* Macro bodies read one local and take the address of another.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define WEIGHT (level * 3u)
#define CONTEXT &context
#define BUMP() (context += level)

#include <unrecurse.h>

static unsigned walk(int n, unsigned *above)
{
    struct walk_frame {
        unsigned int level;
        unsigned int context;
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at names_a_local.c:18", 0};
    UR_STACK(stack, struct walk_frame, 96, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    unsigned int level = n + 1;
    frame->context = *above;
    (frame->context += level);
    if (n == 0) {
        result = ++*above;
        goto leave;
    }
    unsigned int below;
    frame->level = level;
    n = n - 1;
    above = &frame->context;
    goto enter;
after_below:
    level = frame->level;
    below = result;
    result = below * WEIGHT + (frame->context += level);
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

    unsigned top = 1;
    printf("%u\n", walk(depth, &top));
    return 0;
}
