/* Only other flags compile a cleanup, a local type, or an effect before a call.
 *
 * also: -DOTHER
 * order: compiler
 */
#include <stdio.h>

static long tally;

int note(int value)
{
    printf("<%d>", value);
    return value;
}

static void done(int *p)
{
    note(*p);
}

int cleaned(int n)
{
#ifdef OTHER
    int k __attribute__((cleanup(done))) = n;
#endif
    if (n <= 0)
        return 1;
    return cleaned(n - 1) * 2 - n;
}

int typed(int n)
{
#ifdef OTHER
    static int depth;
    const char name[] = "abc";

    struct {
        int a, b;
    } p = {n, 2};

    depth++;
#endif
    if (n <= 0)
        return 1;
    tally += typed(n - 1);
#ifdef OTHER
    tally += depth-- + name[1] + p.a;
#endif
    return n;
}

int ordered(int n)
{
    if (n <= 0)
        return note(0);
#ifdef OTHER
    tally += note(n) - ordered(n - 1);
#endif
    return ordered(n - 2) * 2 - n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)cleaned(i));
        printf(" %g", (double)typed(i));
        printf(" %g", (double)ordered(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
