/* Restrict parameters move on at each level.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static void reverse_into(int *restrict to, const int *from, int count)
{
    struct reverse_into_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {
        "reverse_into", "reverse_into at restrict_pointers.c:12", 0
    };
    UR_STACK(stack, struct reverse_into_frame, 768, calls, ur_heap);

    /* Down: the calls. */
    for (;;) {
        if (count == 0)
            break;
        (void)UR_PUSH_NEW(stack);
        from = from + 1;
        count = count - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        from = from - 1;
        count = count + 1;
        to[count - 1] = *from;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    int *from = calloc(depth, sizeof *from), *to = calloc(depth, sizeof *to);
    for (int i = 0; i < depth; i++)
        from[i] = i;
    reverse_into(to, from, depth);
    printf("%d %d\n", to[0], to[depth / 2]);
    free(from);
    free(to);
    return 0;
}
