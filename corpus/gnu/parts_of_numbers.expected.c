/* The half of a complex number and the element of a vector are parts of their variable.
 */
#include <stdio.h>

static long tally;

#include <unrecurse.h>

static double halved_step(int n, double *up)
{
    struct halved_step_frame {
        double *up;
        _Complex double z;
    } *frame;
    static const char *const active_calls[] = {
        "halved_step", "halved_step at parts_of_numbers.c:12", 0
    };
    UR_STACK(stack, struct halved_step_frame, 32, active_calls, ur_heap);
    double result = 0;

enter:
    frame = UR_PUSH(stack);
    frame->z = n;
    if (n <= 0) {
        result = *up;
        goto leave;
    }
    frame->up = up;
    n = n - 1;
    up = &__real__ frame->z;
    goto enter;
after_halved_step:
    up = frame->up;
    result = result + *up;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_halved_step;
    }
    UR_FREE(stack);
    return result;
}

int halved(int n)
{
    double d = 1;
    return (int)halved_step(n, &d);
}

typedef int v4 __attribute__((vector_size(16)));

static int indexed_step(int n, v4 a)
{
    struct indexed_step_frame {
        v4 a;
    } *frame;
    static const char *const calls[] = {
        "indexed_step", "indexed_step at parts_of_numbers.c:28", 0
    };
    UR_STACK(stack, struct indexed_step_frame, 48, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            result = 0;
            break;
        }
        a[1] = n;
        frame = UR_PUSH_NEW(stack);
        frame->a = a;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        a = frame->a;
        tally += result;
        result = a[1];
    }
    UR_FREE(stack);
    return result;
}

int indexed(int n)
{
    return indexed_step(n, (v4){1, 2, 3, 4});
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)halved(i));
        printf(" %g", (double)indexed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
