/* A local that exists in one build only, and one whose type differs.
 *
 * also: -DDEBUG
 * also: -DWIDE
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned long walk(int n)
{
    enum { AFTER_WALK };
    struct walk_frame {
        unsigned short resume;
#if defined(WIDE)
        unsigned long own;
#endif
#if !defined(WIDE)
        unsigned char own;
#endif
#if defined(DEBUG)
        unsigned entered;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at inactive_declaration.c:22", 0};
    UR_STACK(stack, struct walk_frame, 96, calls, ur_listed_heap);
    unsigned long result = 0;

enter:;
#ifdef WIDE
    unsigned long own = n * 0x100000001;
#else
    unsigned char own = n * 77;
#endif
#ifdef DEBUG
    unsigned entered = n * 5;
#endif
    if (n == 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->own = own;
#if defined(DEBUG)
    frame->entered = entered;
#endif
    n = n - 1;
    goto enter;
after_walk:
    own = frame->own;
#if defined(DEBUG)
    entered = frame->entered;
#endif
    unsigned long total = result * 3 + own;
#ifdef DEBUG
    total ^= entered;
#endif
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

    printf("%lu\n", walk(depth));
    return 0;
}
