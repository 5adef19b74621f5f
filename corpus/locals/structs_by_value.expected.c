/* Structs and unions as parameters, locals and results; one member is set at a time.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct point {
    unsigned x, y;
};

union word {
    unsigned whole;
    unsigned char bytes[4];
};

#include <unrecurse.h>

static struct point travel(int n, struct point at)
{
    struct travel_frame {
        struct point at;
        struct point start;
        union word word_2;
    } *frame;
    static const char *const calls[] = {"travel", "travel at structs_by_value.c:24", 0};
    UR_STACK(stack, struct travel_frame, 38, calls, ur_heap);
    struct point result;
    struct point start;
    union word word_2;
    struct point end;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = at;
            break;
        }
        start = at;
        {
            union word initial_word_2 = {.whole = n};
            word_2 = initial_word_2;
        }
        at.x += n;
        frame = UR_PUSH_NEW(stack);
        frame->at = at;
        frame->start = start;
        frame->word_2 = word_2;
        n = n - 1;
        at = (struct point){at.y, at.x};
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        at = frame->at;
        start = frame->start;
        word_2 = frame->word_2;
        end = result;
        start.x = end.x;
        word_2.bytes[1] = 7;
        end.y += start.x + start.y + at.x + word_2.whole;
        result = end;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct point end = travel(depth, (struct point){1, 2});
    printf("%u %u\n", end.x, end.y);
    return 0;
}
