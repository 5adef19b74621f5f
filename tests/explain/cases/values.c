#include <stdbool.h>

enum shade { RED, GREEN = 5 };

struct shape {
    char name[8];
    struct {
        short x, y;
    } corner;
    int small : 4;
    unsigned wide : 9;
};

static int visit(register int n, enum shade shade, double ratio, char letter, bool is_set)
{
    struct shape shape = {"box", {-1, 2}, -3, 9};
    const int *wild = (const int *)16;
    unsigned long long big = -1;
    int unset, pair[2];

    pair[0] = 7;
    if (n > 0)
        visit(n - 1, shade, ratio, letter, is_set);
    unset = shape.small + (wild != 0) + (big > 0) + pair[0];
    return unset;
}

int main(void)
{
    return visit(1, GREEN, 0.25, '\n', true) != 6;
}
