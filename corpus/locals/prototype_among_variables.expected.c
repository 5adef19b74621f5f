/* A function is declared together with variables, as old code does.
 */
#include <stdio.h>

static long tally;

#include <unrecurse.h>

int distance(int n)
{
    enum { AFTER_R, AFTER_DISTANCE };
    struct distance_frame {
        unsigned short resume;
        int k;
        int r;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "distance", "distance at prototype_among_variables.c:13",
        "distance at prototype_among_variables.c:14", 0
    };
    UR_STACK(stack, struct distance_frame, 64, calls, ur_listed_heap);
    int result = 0;
    int k;
    int abs(int);
    int r;
    long t;
    long labs(long);

enter:
    k = n;
    t = 0;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_R;
    frame->k = k;
    n = n - 1;
    goto enter;
after_r:
    k = frame->k;
    n = n + 1;
    r = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_DISTANCE;
    frame->k = k;
    frame->r = r;
    n = n - 2;
    goto enter;
after_distance:
    k = frame->k;
    r = frame->r;
    n = n + 2;
    t = result;
    result = abs(r - 9) + k + (int)labs(t);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_R)
            goto after_r;
        goto after_distance;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)distance(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
