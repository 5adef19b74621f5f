/* A branch that this build leaves out has an array of variable length, a type with no tag and a
 * generic selection.
 *
 * also: -DWIDE
 * deep: 50000
 * textbook: no
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at inactive_storage.c:15", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->n = n;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    below = result;
#ifdef WIDE
    {
        unsigned row[n % 3 + 1];
        struct { short tag; unsigned own; } mark = {3, below};
        for (int i = 0; i <= n % 3; i++) {
            row[i] = mark.own + i;
            if (row[i] % 13 == 0) {
                result = mark.tag;
                goto leave;
            }
        }
        below = _Generic(n, long: 0, default: row[n % 3]);
    }
#endif
    result = below * 3 ^ n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 40));
    return 0;
}
