#include "language.h"

static unsigned count;

static unsigned block(int n)
{
    count++;
    return (unsigned)expression(n - 1, n) + count;
}

unsigned statement(int n)
{
    return n == 0 ? 1 : block(n) % 1000 + n;
}
