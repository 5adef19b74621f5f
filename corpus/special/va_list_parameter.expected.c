/* A recursive function takes a va_list, whose type is an array on some platforms. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static long weigh(int count, va_list arguments)
{
    struct weigh_frame {
        long head;
    } *frame;
    static const char *const calls[] = {"weigh", "weigh at va_list_parameter.c:11", 0};
    UR_STACK(stack, struct weigh_frame, 96, calls, ur_heap);
    long result = 0;
    long head;

    /* Down: the calls. */
    for (;;) {
        if (count == 0) {
            result = 0;
            break;
        }
        head = va_arg(arguments, int);
        frame = UR_PUSH_NEW(stack);
        frame->head = head;
        count = count - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        head = frame->head;
        result = head - 2 * result;
    }
    UR_FREE(stack);
    return result;
}

static long weigh_all(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    long total = weigh(count, arguments);
    va_end(arguments);
    return total;
}

int main(void)
{
    printf("%ld\n", weigh_all(8, 1, 2, 3, 4, 5, 6, 7, 8));
    return 0;
}
