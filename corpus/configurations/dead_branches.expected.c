/* Branches that no build here takes: prose under #if 0, and another platform's code.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#endif

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at dead_branches.c:19", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 1;
        goto leave;
    }
#if 0
    This used to return walk(n - 2), which was wrong {
#endif
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->n = n;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    below = result;
#ifdef _WIN32
    DWORD ticks = GetTickCount();
    if (ticks == 0) {
        n = 0;
        goto enter;
    }
#endif
    result = below * 3 ^ n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_below;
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
