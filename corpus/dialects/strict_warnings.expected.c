/* A project with many more warnings than -Wall -Wextra gets no new one.
 *
 * flags: -pedantic -Wshadow -Wconversion -Wcast-qual -Wcast-align -Wundef -Wvla
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n, const char *text)
{
    struct walk_frame {
        int n;
        unsigned int total;
        int i;
        const char *text;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at strict_warnings.c:15", 0};
    UR_STACK(stack, struct walk_frame, 32, calls, ur_heap);
    unsigned int result = 0;

enter:;
    unsigned total = (unsigned)n;
    if (n <= 0) {
        result = (unsigned char)*text;
        goto leave;
    }
    for (int i = 0; i < 2; i++) {
        frame = UR_PUSH(stack);
        frame->n = n;
        frame->text = text;
        frame->total = total;
        frame->i = i;
        n = i ? 0 : n - 1;
        text = i ? text : "b";
        goto enter;
    after_walk:
        n = frame->n;
        text = frame->text;
        total = frame->total;
        i = frame->i;
        total = total * 3u + result;
    }
    result = total;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_walk;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, "a"));
    return 0;
}
