/* Locals hide the library functions that a stack needs.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int free, unsigned malloc)
{
    struct walk_frame {
        unsigned int abort;
        unsigned int memcpy;
        unsigned int size_t;
        unsigned int fprintf;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at library_as_locals.c:13", 0};
    UR_STACK(stack, struct walk_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    unsigned int abort;
    unsigned int memcpy;
    unsigned int size_t;
    unsigned int fprintf;
    unsigned int realloc;

    /* Down: the calls. */
    for (;;) {
        abort = free * 2u;
        memcpy = malloc + 1;
        size_t = 3;
        fprintf = 4;
        if (free == 0) {
            result = malloc;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->abort = abort;
        frame->memcpy = memcpy;
        frame->size_t = size_t;
        frame->fprintf = fprintf;
        free = free - 1;
        malloc = memcpy;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        abort = frame->abort;
        memcpy = frame->memcpy;
        size_t = frame->size_t;
        fprintf = frame->fprintf;
        realloc = result;
        result = realloc * size_t + abort + memcpy + fprintf;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 1));
    return 0;
}
