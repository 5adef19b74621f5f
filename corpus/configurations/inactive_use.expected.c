/* Only the debug build reads the parameter after the call, which is otherwise a tail call.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned trace;

#include <unrecurse.h>

static void walk(int n)
{
    struct walk_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at inactive_use.c:16", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);

enter:
    if (n == 0)
        goto leave;
    trace += n;
    frame = UR_PUSH(stack);
    frame->n = n;
    n = n - 1;
    goto enter;
after_walk:
    n = frame->n;
#ifdef DEBUG
    trace = trace * 31 + n;
#endif
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_walk;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    walk(depth);
    printf("%u\n", trace);
    return 0;
}
