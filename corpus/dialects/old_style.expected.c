/* Old-style definitions, with promoted parameters and an implicit int.
 *
 * std: c89
 * flags: -Wno-deprecated-non-prototype -Wno-implicit-int -Wno-missing-parameter-type -Wno-unknown-warning-option
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static double halve();

#include <unrecurse.h>

static unsigned walk(n, letter, ratio)
    char letter;
    float ratio;
{
    struct walk_frame {
        char letter;
        float ratio;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at old_style.c:18", 0};
    UR_STACK(stack, struct walk_frame, 96, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = letter;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->letter = letter;
        frame->ratio = ratio;
        letter = letter + 257 - n % 2 * 2;
        n = n - 1;
        ratio = ratio + 0.1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        letter = frame->letter;
        ratio = frame->ratio;
        result = result * 3 + letter + (int)halve(2, ratio);
    }
    UR_FREE(stack);
    return result;
}

static double halve(times, value)
    int times;
    double value;
{
    struct halve_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"halve", "halve at old_style.c:25", 0};
    UR_STACK(stack, struct halve_frame, 768, calls, ur_heap);
    double result = 0;

    /* Down: the calls. */
    for (;;) {
        if (times == 0) {
            result = value;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        times = times - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = result / 2;
    }
    UR_FREE(stack);
    return result;
}

int main(argc, argv)
    int argc;
    char **argv;
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10, 'a', 0.5));
    return 0;
}
