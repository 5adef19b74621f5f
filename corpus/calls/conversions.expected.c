/* Arguments and results keep their implicit conversions.
 *
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static signed char squeeze(int n, unsigned char byte, bool flag, float ratio)
{
    struct squeeze_frame {
        unsigned char byte;
        bool flag;
        float ratio;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"squeeze", "squeeze at conversions.c:13", 0};
    UR_STACK(stack, struct squeeze_frame, 96, calls, ur_heap);
    signed char result = 0;
    long wide;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = byte % 100 + flag + ratio;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->byte = byte;
        frame->flag = flag;
        frame->ratio = ratio;
        byte = byte + 200;
        flag = n & 6;
        ratio = 0.1 * (n % 50);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        byte = frame->byte;
        flag = frame->flag;
        ratio = frame->ratio;
        n = n + 1;
        wide = result;
        if (ratio == 0.1 * (1 + n % 2)) {
            result = 0;
            continue;
        }
        result = (wide * 3 + byte + flag) % 128 + 256;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", squeeze(depth, 1, 0, 0));
    return 0;
}
