/* Members of a returned struct, an array among them, and of a returned pointer.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct span {
    unsigned length;
    unsigned ends[2];
};

#include <unrecurse.h>

static struct span grow(int n)
{
    enum { AFTER_GROW, AFTER_GROW_2 };
    struct grow_frame {
        unsigned short resume;
        int n;
        unsigned int end;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "grow", "grow at member_of_result.c:17", "grow at member_of_result.c:18", 0
    };
    UR_STACK(stack, struct grow_frame, 64, calls, ur_heap);
    struct span result;
    int next_n;

    if (n <= 0) {
        result = (struct span){1, {2, 3}};
        goto leave;
    }
descend:
    next_n = 0;
    if (next_n <= 0) {
        result = (struct span){1, {2, 3}};
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_GROW;
        frame->n = n;
        n = next_n;
        goto descend;
    after_grow:
        n = frame->n;
    }
    unsigned int end = result.ends[n % 2];
    next_n = n - 1;
    if (next_n <= 0) {
        result = (struct span){1, {2, 3}};
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_GROW_2;
        frame->n = n;
        frame->end = end;
        n = next_n;
        goto descend;
    after_grow_2:
        n = frame->n;
        end = frame->end;
    }
    result = (struct span){result.length * 3 + end, {end, n}};
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_GROW)
            goto after_grow;
        goto after_grow_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", grow(depth).length);
    return 0;
}
