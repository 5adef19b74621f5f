/* Pointers into the frame stay valid across the call, as does one to the object itself.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct ring {
    struct ring *next;
    unsigned value;
};

#include <unrecurse.h>

static unsigned circle(int n)
{
    struct circle_frame {
        char text[16];
        struct ring ring;
        char *end;
    } *frame;
    static const char *const active_calls[] = {
        "circle", "circle at pointer_to_own_local.c:20", 0
    };
    UR_STACK(stack, struct circle_frame, 19, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        struct ring initial_ring = {&frame->ring, n};
        frame->ring = initial_ring;
    }
    char *end = frame->text + sprintf(frame->text, "%d", n);
    if (n == 0) {
        result = 0;
        goto leave;
    }
    unsigned int below;
    frame->end = end;
    n = n - 1;
    goto enter;
after_below:
    end = frame->end;
    below = result;
    result = below * 3 + frame->ring.next->next->value + (end - frame->text) + end[-1];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%u\n", circle(depth));
    return 0;
}
