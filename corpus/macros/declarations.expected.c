/* Macros declare locals that are live across the call, one with a pasted name.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define SAVE(name) unsigned saved_##name = name
#define RESTORE(name) name = saved_##name
#define BUFFER char buffer[12], *cursor = buffer

static unsigned mode = 1;

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        char buffer[12];
        unsigned int saved_mode;
        char *cursor;
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at declarations.c:22", 0};
    UR_STACK(stack, struct walk_frame, 32, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    SAVE(mode);
    char *cursor = frame->buffer;
    if (n == 0) {
        result = mode;
        goto leave;
    }
    *cursor++ = n % 100;
    mode = mode * 3 + n;
    unsigned int below;
    frame->saved_mode = saved_mode;
    frame->cursor = cursor;
    n = n - 1;
    goto enter;
after_below:
    saved_mode = frame->saved_mode;
    cursor = frame->cursor;
    below = result;
    RESTORE(mode);
    result = below + mode + cursor[-1];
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

    printf("%u\n", walk(depth));
    return 0;
}
