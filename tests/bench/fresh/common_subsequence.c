/* The longest common subsequence of two strings, by its definition.
 *
 * small: 4
 * large: 13
 */
#include "../kernel.h"

static int max(int a, int b)
{
    return a > b ? a : b;
}

int common(const char *a, const char *b, int m, int n)
{
    if (m == 0 || n == 0)
        return 0;
    if (a[m - 1] == b[n - 1])
        return 1 + common(a, b, m - 1, n - 1);
    return max(common(a, b, m, n - 1), common(a, b, m - 1, n));
}

void *prepare(int size)
{
    char *text = allocate(size, 2);
    for (int i = 0; i < 2 * size; i++)
        text[i] = (char)('a' + scramble(i + 1) % 20);
    return text;
}

unsigned long run(void *input, int size)
{
    return common(input, (char *)input + size, size, size);
}
