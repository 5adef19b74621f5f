#include <unrecurse.h>

/* The function comes before a feature macro and the headers that depend on it.
 *
 * deep: 50000
 */
static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at late_feature_macro.c:7", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    char *text;
    if (asprintf(&text, "%u", walk(depth)) < 0)
        return 1;
    puts(text);
    free(text);
    return 0;
}
