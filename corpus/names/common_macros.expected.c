/* Macros with everyday names must not reach into generated code.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define stack 1
#define frame 2
#define result 3
#define top 4
#define next 5
#define size 6
#define limit 7
#define resume 8
#define enter 9
#define leave 10
#define chunk 11

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume_2;
        int n;
        unsigned int walk_result;
    } volatile *frame_2; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at common_macros.c:24", "walk at common_macros.c:24", 0
    };
    UR_STACK(stack_2, struct walk_frame, 64, calls, ur_heap);
    unsigned int result_2 = 0;
    unsigned int walk_result;
    int next_n;

    if (n <= 0) {
        result_2 = stack + frame + result + top + next + size;
        goto leave_2;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        walk_result = stack + frame + result + top + next + size;
    } else {
        frame_2 = UR_PUSH(stack_2);
        frame_2->resume_2 = AFTER_WALK;
        frame_2->n = n;
        n = next_n;
        goto descend;
    after_walk:
        n = frame_2->n;
        walk_result = result_2;
    }
    next_n = 0;
    if (next_n <= 0) {
        result_2 = stack + frame + result + top + next + size;
    } else {
        frame_2 = UR_PUSH(stack_2);
        frame_2->resume_2 = AFTER_WALK_2;
        frame_2->n = n;
        frame_2->walk_result = walk_result;
        n = next_n;
        goto descend;
    after_walk_2:
        n = frame_2->n;
        walk_result = frame_2->walk_result;
    }
    result_2 = walk_result * limit ^ (result_2 + resume + enter + leave + chunk + n);
leave_2:
    if (!UR_EMPTY(stack_2)) {
        frame_2 = UR_POP(stack_2);
        if (frame_2->resume_2 == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack_2);
    return result_2;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
