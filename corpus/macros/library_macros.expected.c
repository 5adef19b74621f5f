/* The C library's macros stay as written, around and beside a call.
 *
 * also: -DNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

#include <unrecurse.h>

static unsigned walk(int n, const char *text)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at library_macros.c:24", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        assert(text != NULL);
        if (n == 0) {
            result = offsetof(struct node, next);
            break;
        }
        errno = 0;
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        int letter = toupper(result % 26 + 'a');
        result = letter + (isdigit(text[n % 4]) != 0) + errno + EXIT_FAILURE;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, "a1b2"));
    return 0;
}
