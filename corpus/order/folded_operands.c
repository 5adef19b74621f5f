/* gcc reorders negated and narrowed operands, and both compilers copy struct arguments last.
 * A check for overflow would stop that folding, and so change the original's own output.
 *
 * flags: -fno-sanitize=signed-integer-overflow
 * order: compiler
 */
#include <stdio.h>

static long tally;

int negated_k;

int negated(int n)
{
    if (n <= 0) {
        negated_k++;
        return 1;
    }
    return -negated_k + negated(n - 1);
}

int narrowed(int n)
{
    if (n <= 0) {
        tally++;
        return 1;
    }
    return (int)(tally + narrowed(n - 1));
}

struct p {
    int a, b;
} q;

static int use(struct p p, int c)
{
    return p.a + c;
}

static int use2(int c, struct p p)
{
    return p.a + c;
}

int copied(int n)
{
    if (n <= 0) {
        q.a++;
        return 1;
    }
    return use(q, copied(n - 1)) + use2(copied(n - 2), q);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)negated(i));
        printf(" %g", (double)narrowed(i));
        printf(" %g", (double)copied(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
