/* A macro has all its statements on one line, which outside it would draw a warning.
 */
#include <stdio.h>

static long tally;

#define TRY(e) do { int rc = (e); if (rc > 5) return rc; if (rc == 2) tally++; else tally--; tally += rc; } while (0)

int attempt(int n)
{
    if (n <= 0)
        return 1;
    TRY(attempt(n - 1));
    return n + 1;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)attempt(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
