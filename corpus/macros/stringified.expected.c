/* A macro prints the text of the call that it makes, and of a local that moves.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define SHOW(expression) show(#expression, expression)

static unsigned show(const char *text, unsigned value)
{
    if (value < 500)
        printf("%s = %u\n", text, value);
    return value;
}

#include <unrecurse.h>

static unsigned walk(int n, unsigned *above)
{
    struct walk_frame {
        unsigned int own;
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at stringified.c:22", 0};
    UR_STACK(stack, struct walk_frame, 192, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    frame->own = n + 490;
    if (n == 0) {
        result = ++*above;
        goto leave;
    }
    n = n - 1;
    above = &frame->own;
    goto enter;
after_walk:;
    unsigned int below = show("walk(n - 1, &own) + sizeof \"a\\n\"", result + sizeof "a\n");
    result = below + show("own", frame->own);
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
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    unsigned top = 0;
    printf("%u\n", walk(depth, &top));
    return 0;
}
