/* Statement expressions hold calls, locals and a return.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b)           \
    ({                      \
        typeof(a) a_ = (a); \
        typeof(b) b_ = (b); \
        a_ > b_ ? a_ : b_;  \
    })

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_BELOW, AFTER_A_ };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int scaled;
        unsigned int own;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at statement_expression.c:22", "walk at statement_expression.c:27",
        0
    };
    UR_STACK(stack, struct walk_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    unsigned int chosen;
    unsigned int chosen_2;
    int next_n;

    if (n <= 0) {
        result = 5 - n;
        goto leave;
    }
descend:
    {
                          unsigned own = n * 3u;
                          unsigned int below;
                          next_n = n - 1;
                          if (next_n <= 0) {
                              below = 5 - next_n;
                          } else {
                              frame = UR_PUSH(stack);
                              frame->resume = AFTER_BELOW;
                              frame->n = n;
                              frame->own = own;
                              n = next_n;
                              goto descend;
                          after_below:
                              n = frame->n;
                              own = frame->own;
                              below = result;
                          }
                          if (below % 7 == 0) {
                              result = own;
                              goto leave;
                          }
                          chosen = below + own;
                      }
    unsigned int scaled = 1 + chosen;
    {
        unsigned int a_;
        next_n = -(n % 50);
        if (next_n <= 0) {
            a_ = 5 - next_n;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_A_;
            frame->scaled = scaled;
            n = next_n;
            goto descend;
        after_a_:
            scaled = frame->scaled;
            a_ = result;
        }
        typeof(scaled % 97) b_ = (scaled % 97);
        chosen_2 = a_ > b_ ? a_ : b_;
    }
    result = chosen_2 + scaled;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_BELOW)
            goto after_below;
        goto after_a_;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%u\n", walk(depth));
    return 0;
}
