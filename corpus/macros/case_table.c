/* A table macro writes the cases of a switch, calls and returns included.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define OPERATORS(X) X(0, +) X(1, ^) X(2, -)

static unsigned evaluate(int n)
{
    if (n == 0)
        return 9;
    switch (n % 3) {
#define CASE(code, operator) \
    case code:               \
        return evaluate(n - 1) * 3 operator n;
        OPERATORS(CASE)
#undef CASE
    }
    return 0;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", evaluate(depth));
    return 0;
}
