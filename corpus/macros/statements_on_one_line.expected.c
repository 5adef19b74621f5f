/* A macro has all its statements on one line, which outside it would draw a warning.
 */
#include <stdio.h>

static long tally;

#define TRY(e) do { int rc = (e); if (rc > 5) return rc; if (rc == 2) tally++; else tally--; tally += rc; } while (0)

#include <unrecurse.h>

int attempt(int n)
{
    struct attempt_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"attempt", "attempt at statements_on_one_line.c:13", 0};
    UR_STACK(stack, struct attempt_frame, 768, calls, ur_heap);
    int result = 0;
    int next_n;

    if (n <= 0) {
        result = 1;
        goto leave;
    }
descend:
    do {
        int rc;
        next_n = n - 1;
        if (next_n <= 0) {
            rc = 1;
        } else {
            (void)UR_PUSH(stack);
            n = next_n;
            goto descend;
        after_rc:
            n = n + 1;
            rc = result;
        }
        if (rc > 5) {
            result = rc;
            goto leave;
        }
        if (rc == 2) tally++;
        else tally--;
        tally += rc;
    } while (0);
    result = n + 1;
leave:
    if (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        goto after_rc;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)attempt(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
