/* Macros that under other flags leave out a store, paste a name, make a literal or loop.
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
#define RESET() ((void)0)
#else
#define RESET() (k = 0)
#endif
int kept(int n)
{
    int k = n * 3;
    if (n <= 0)
        return 1;
    tally += kept(n - 1);
    RESET();
    return k;
}

#ifdef OTHER
#define SHOW(x) note(x##_count)
#else
#define SHOW(x) ((void)0)
#endif
int pasted(int n)
{
    int a_count = n * 3;
    if (n <= 0)
        return a_count;
    tally += pasted(n - 1);
    SHOW(a);
    return 1;
}

struct l {
    int v;
} one = {1};
#ifdef OTHER
#define L(x) (&(struct l){x})
#else
#define L(x) (&one)
#endif
static int lent_step(int n, const struct l *p)
{
    if (n <= 0)
        return p->v;
    return lent_step(n - 1, L(n)) + p->v;
}

int lent(int n)
{
    return lent_step(n, L(3));
}

#ifdef OTHER
#define EACH(i) for (int i = 0; i < 2; i++)
#else
#define EACH(i) for (int i = 0, j = 0; j < 1; j++)
#endif
int repeated(int n)
{
    if (n <= 0)
        return 1;
    EACH(k) tally += repeated(n - 1) + k;
    return n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)kept(i));
        printf(" %g", (double)pasted(i));
        printf(" %g", (double)lent(i));
        printf(" %g", (double)repeated(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
