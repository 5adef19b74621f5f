/* With optimization the library has macros for functions that take the call.
 *
 * flags: -O1
 */
#include <ctype.h>
#include <stdio.h>

static long tally;

int folded(int n)
{
    if (n <= 0)
        return 'a';
    return tolower(folded(n - 1)) + (isalpha(folded(n - 2) % 128) != 0);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)folded(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
