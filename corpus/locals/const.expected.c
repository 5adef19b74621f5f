/* Const parameters, locals and pointers, also through a typedef.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

typedef const unsigned fixed;

#include <unrecurse.h>

static unsigned scale(int n, const char *text)
{
    struct scale_frame {
        unsigned int before;
        unsigned int table[2];
        const char *text;
        const char *letter;
    } *frame;
    static const char *const active_calls[] = {"scale", "scale at const.c:17", 0};
    UR_STACK(stack, struct scale_frame, 24, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    if (n == 0) {
        result = *text;
        goto leave;
    }
    unsigned int before = n * 3u;
    const char *letter = text + n % 2;
    {
        unsigned int initial_table[2] = {n, before};
        ur_copy(&frame->table, &initial_table, sizeof frame->table);
    }
    unsigned int below;
    frame->text = text;
    frame->before = before;
    frame->letter = letter;
    text = n % 2 ? "ab" : "cd";
    n = n - 1;
    goto enter;
after_below:
    text = frame->text;
    before = frame->before;
    letter = frame->letter;
    below = result;
    result = below * 7 + before + *letter + frame->table[below % 2] + *text;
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
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", scale(depth, "xy"));
    return 0;
}
