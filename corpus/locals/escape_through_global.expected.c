/* A local is linked into a global chain by a helper, and is never named again.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct scope {
    unsigned name;
    struct scope *outer;
};

static struct scope *innermost;

static void open_scope(struct scope *scope, unsigned name)
{
    scope->name = name;
    scope->outer = innermost;
    innermost = scope;
}

static unsigned close_scope(void)
{
    unsigned name = innermost->name;
    innermost = innermost->outer;
    return name;
}

#include <unrecurse.h>

static unsigned nest(int n)
{
    struct nest_frame {
        struct scope scope;
    } *frame;
    static const char *const active_calls[] = {"nest", "nest at escape_through_global.c:35", 0};
    UR_STACK(stack, struct nest_frame, 48, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    if (n == 0) {
        result = 0;
        goto leave;
    }
    open_scope(&frame->scope, n);
    unsigned int below;
    n = n - 1;
    goto enter;
after_below:
    below = result;
    result = below * 3 + close_scope();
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

    printf("%u\n", nest(depth));
    return 0;
}
