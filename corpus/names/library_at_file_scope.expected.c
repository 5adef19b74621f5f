/* With no header included, the file may use the C library's names for its own things.
 *
 * deep: 50000
 */
int printf(const char *, ...);

typedef int FILE;

enum { EOF, BUFSIZ, RAND_MAX };

static unsigned div = 3, stdin = 4, system = 5;

static unsigned rand(unsigned seed)
{
    return seed * 1103515245 + 12345;
}

#include <unrecurse.h>

static unsigned walk(FILE n)
{
    struct walk_frame {
        FILE n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at library_at_file_scope.c:22", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == EOF) {
            result = div + stdin + system + RAND_MAX;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->n = n;
        n = n - BUFSIZ;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        n = frame->n;
        result = rand(result) ^ n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%u\n", walk(argc > 1 ? 50000 : 10));
    return 0;
}
