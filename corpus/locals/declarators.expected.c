/* Function pointers and pointers to arrays, whose names sit inside their types.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};

static int up(int x)
{
    return x + 1;
}

static int down(int x)
{
    return x - 1;
}

#include <unrecurse.h>

static int (*choose(int n))(int)
{
    struct choose_frame {
        int n;
        int (*options[2])(int);
        int (*row)[3];
        int (*own)(int);
    } *frame;
    static const char *const active_calls[] = {"choose", "choose at declarators.c:27", 0};
    UR_STACK(stack, struct choose_frame, 19, active_calls, ur_listed_heap);
    int (*result)(int) = 0;

enter:
    frame = UR_PUSH(stack);
    if (n == 0) {
        result = up;
        goto leave;
    }
    {
        int (*initial_options[2])(int) = {up, down};
        ur_copy(&frame->options, &initial_options, sizeof frame->options);
    }
    int(*row)[3] = &rows[n % 2];
    int (*own)(int) = frame->options[n % 3 == 0];
    frame->n = n;
    frame->row = row;
    frame->own = own;
    n = n - 1;
    goto enter;
after_choose:
    n = frame->n;
    row = frame->row;
    own = frame->own;
    int index = result((*row)[n % 3]);
    result = frame->options[own(index + 2) / 2 % 2];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_choose;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %d\n", choose(depth)(10), choose(3)(10));
    return 0;
}
