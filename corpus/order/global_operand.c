/* An operand that the call beside it changes.
 *
 * order: compiler
 */
#include <stdio.h>
#include <stdlib.h>

static int counter;

static int visit(int n)
{
    counter += 10;
    if (n == 0)
        return 1;
    return counter + visit(n - 1);
}

int main(void)
{
    printf("%d\n", visit(5));
    return 0;
}
