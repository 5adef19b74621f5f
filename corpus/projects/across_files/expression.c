#include "language.h"

struct operand {
    unsigned value;
};

static unsigned count = 100;

double expression(int n, unsigned bias)
{
    struct operand left = {bias + count++};
    return statement(n) / 2.0 + left.value;
}
