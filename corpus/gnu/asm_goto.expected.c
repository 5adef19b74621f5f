/* A label that only assembly code names.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at asm_goto.c:13", 0};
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
#if defined(__x86_64__) || defined(__i386__)
    __asm__ goto("test $3, %0; jz %l[rare]" : : "r"(n) : "cc" : rare);
#else
    __asm__ goto("" : : : : rare);
#endif
    result = below * 3 + 1;
    goto leave;
rare:
    result = below ^ n;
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
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10));
    return 0;
}
