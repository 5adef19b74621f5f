/* Other flags make a struct of a number, and an array of a pointer.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef struct {
    int v;
} val;

#define GET(x) (x).v
#define MK(x) ((val){x})
#else
typedef int val;
#define GET(x) (x)
#define MK(x) (x)
#endif
static val boxed_b(int n, val w);

static val boxed_a(int n)
{
    val r;
    if (n <= 0)
        return MK(1);
    if (n > 2)
        r = boxed_b(n - 1, MK(n));
    else
        r = boxed_a(n - 1);
    return MK(GET(r) + 1);
}

static val boxed_b(int n, val w)
{
    val r = boxed_a(n);
    return MK(GET(r) * GET(w));
}

int boxed(int n)
{
    return GET(boxed_a(n));
}

static int lent_pool[9];

static int lent_step(int n, int *up)
{
#ifdef OTHER
    int b[2];
#else
    int *b = lent_pool + n;
#endif
    b[0] = n;
    if (n <= 0)
        return *up;
    return lent_step(n - 1, b) + *up;
}

int lent(int n)
{
    return lent_step(n, &n);
}

#ifdef OTHER
typedef struct {
    int v[1];
} box;
#else
typedef struct {
    int *v;
} box;
#endif
int cell;

static int held_step(int n, int *up)
{
    box b;
#ifndef OTHER
    b.v = &cell;
#endif
    b.v[0] = n;
    if (n <= 0)
        return *up;
    return held_step(n - 1, b.v) + *up;
}

int held(int n)
{
    return held_step(n, &cell);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)boxed(i));
        printf(" %g", (double)lent(i));
        printf(" %g", (double)held(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
