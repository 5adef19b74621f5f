/* An array inside the result of a helper is passed down, and lives as long as the call.
 */
#include <stdio.h>

static long tally;

struct s {
    int a[2];
};

static struct s mk(int n)
{
    struct s r = {{n, n + 1}};
    return r;
}

#include <unrecurse.h>

static int passed_step(int n, const int *p)
{
    struct passed_step_frame {
        struct s passed_2;
        const int *p;
    } *frame;
    static const char *const active_calls[] = {
        "passed_step", "passed_step at array_in_result.c:21", 0
    };
    UR_STACK(stack, struct passed_step_frame, 48, active_calls, ur_heap);
    int result = 0;
    const int *next_p;

enter:
    frame = UR_PUSH(stack);
    if (n <= 0) {
        result = p[1];
        goto leave;
    }
    next_p = (*(frame->passed_2 = mk(n), &frame->passed_2)).a;
    frame->p = p;
    p = next_p;
    n = n - 1;
    goto enter;
after_a:
    p = frame->p;
    result = result + p[0];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_a;
    }
    UR_FREE(stack);
    return result;
}

int passed(int n)
{
    return passed_step(n, mk(9).a);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)passed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
