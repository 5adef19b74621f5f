/* Helpers that other flags give another body.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

int note(int value)
{
    printf("<%d>", value);
    return value;
}

#ifdef OTHER
static int weight(int n)
{
    return note(n);
}
#else
static int weight(int n)
{
    return n;
}
#endif
#include <unrecurse.h>

unsigned weighed(int n)
{
    struct weighed_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"weighed", "weighed at varying_helper.c:30", 0};
    UR_STACK(stack, struct weighed_frame, 768, calls, ur_listed_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result + (unsigned)weight(n);
    }
    UR_FREE(stack);
    return result;
}

void exit(int);
#ifdef OTHER
static void die(void)
{
    tally++;
}
#else
static _Noreturn void die(void)
{
    exit(0);
}
#endif
int checked(int n)
{
    struct checked_frame {
        int k;
    } *frame;
    static const char *const calls[] = {"checked", "checked at varying_helper.c:50", 0};
    UR_STACK(stack, struct checked_frame, 192, calls, ur_listed_heap);
    int result = 0;
    int k;

enter:
    k = n * 3;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->k = k;
    n = n - 1;
    goto enter;
after_checked:
    k = frame->k;
    n = n + 1;
    if (result > 8) {
        die();
        result = k;
        goto leave;
    }
    result = n * 3;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_checked;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)weighed(i));
        printf(" %g", (double)checked(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
