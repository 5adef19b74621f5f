/* Strict C89 with a merged cycle, an escaping local and aggregate initializers.
 *
 * std: c89
 * flags: -pedantic-errors
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static void fill(int n, unsigned *out);

enum fetch_entry { AT_FETCH, AT_FILL };
static unsigned int fetch_cycle(enum fetch_entry entry, int n, unsigned int *out);

static unsigned fetch(int n)
{
    return fetch_cycle(AT_FETCH, n, 0);
}

#include <unrecurse.h>

static void fill(int n, unsigned *out)
{
    fetch_cycle(AT_FILL, n, out);
}

/* The bodies of fetch and fill, which call each other. */
static unsigned int fetch_cycle(enum fetch_entry entry, int n, unsigned int *out)
{
    enum { AFTER_FILL, AFTER_BELOW };
    union fetch_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            char word[4];
            int n;
            unsigned int cells[2];
        } in_fetch;
        struct {
            unsigned short resume;
            int n;
            unsigned int *out;
        } in_fill;
    } *frame;
    static const char *const active_calls[] = {
        "fetch", "fetch at c89_mutual.c:17", "fill at c89_mutual.c:23", 0
    };
    UR_STACK(stack, union fetch_frame, 38, active_calls, ur_heap);
    unsigned int result = 0;

    (void)fill; /* its entry may have no other use */
    if (entry == AT_FILL)
        goto enter_fill;
    goto enter_fetch;

enter_fetch:
    {
        frame = UR_PUSH(stack);
        {
            unsigned int initial_cells[2] = {1, 2};
            ur_copy(&frame->in_fetch.cells, &initial_cells, sizeof frame->in_fetch.cells);
        }
        {
            char initial_word[4] = "abc";
            ur_copy(&frame->in_fetch.word, &initial_word, sizeof frame->in_fetch.word);
        }
        if (n > 0) {
            frame->in_fetch.resume = AFTER_FILL;
            frame->in_fetch.n = n;
            n = n - 1;
            out = frame->in_fetch.cells;
            goto enter_fill;
        after_fill:
            n = frame->in_fetch.n;
        }
        result = frame->in_fetch.cells[0] * 3 + frame->in_fetch.cells[1] + frame->in_fetch.word[n % 3];
        (void)UR_POP(stack);
        if (!UR_EMPTY(stack)) {
            frame = UR_TOP(stack);
            goto after_below;
        }
        goto done;
    }

enter_fill:
    {
        unsigned int below;
        frame = UR_PUSH(stack);
        frame->in_fill.resume = AFTER_BELOW;
        frame->in_fill.n = n;
        frame->in_fill.out = out;
        goto enter_fetch;
    after_below:
        n = frame->in_fill.n;
        out = frame->in_fill.out;
        below = result;
        (void)UR_POP(stack);
        out[n % 2] += below;
        if (!UR_EMPTY(stack)) {
            frame = UR_TOP(stack);
            goto after_fill;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", fetch(depth));
    return 0;
}
