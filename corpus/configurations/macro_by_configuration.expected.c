/* Macros that are empty in this build name a local, or return, in another.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned trace;

#ifdef DEBUG
#define LOG(value) (trace = trace * 31 + (value))
#define LEAVE() LOG(level)
#define CHECK(condition) \
    if (!(condition))    \
    return 0
#else
#define LOG(value) ((void)0)
#define LEAVE() ((void)0)
#define CHECK(condition) ((void)0)
#endif

#include <unrecurse.h>

static unsigned walk(int n, unsigned level)
{
    struct walk_frame {
        int n;
        unsigned int level;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at macro_by_configuration.c:27", 0};
    UR_STACK(stack, struct walk_frame, 96, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = level;
        goto leave;
    }
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->n = n;
    frame->level = level;
    n = n - 1;
    level = level + 2;
    goto enter;
after_below:
    n = frame->n;
    level = frame->level;
    below = result;
    LOG(n);
    LEAVE();
#if defined(DEBUG)
    if (!(below % 7 != 0)) {
        result = 0;
        goto leave;
    }
#else
    ((void)0);
#endif
    result = below * 3 + 1;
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

    printf("%u\n", walk(depth, 0));
    printf("%u\n", trace);
    return 0;
}
