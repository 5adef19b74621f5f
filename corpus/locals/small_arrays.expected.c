/* Arrays of one and two dimensions and strings, set afresh at each level.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned shuffle(int n)
{
    struct shuffle_frame {
        char word[6];
        short grid[2][3];
        int counts[4];
    } *frame;
    static const char *const active_calls[] = {"shuffle", "shuffle at small_arrays.c:17", 0};
    UR_STACK(stack, struct shuffle_frame, 21, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    ur_copy((void *)&frame->counts, 0, sizeof frame->counts);
    {
        char initial_word[6] = "level";
        ur_copy(&frame->word, &initial_word, sizeof frame->word);
    }
    {
        short initial_grid[2][3] = {{1, 2}, {n % 100}};
        ur_copy(&frame->grid, &initial_grid, sizeof frame->grid);
    }
    if (n == 0) {
        result = sizeof frame->counts + sizeof frame->word;
        goto leave;
    }
    frame->counts[n % 4]++;
    frame->word[n % 5] = '*';
    unsigned int total;
    n = n - 1;
    goto enter;
after_total:
    total = result;
    for (int i = 0; i < 4; i++)
        total = total * 3 + frame->counts[i] + frame->word[i] + frame->grid[i % 2][i % 3];
    result = total;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_total;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", shuffle(depth));
    return 0;
}
