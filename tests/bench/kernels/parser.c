/* A calculator of three functions, on brackets nested as deep as the size.
 *
 * small: 3
 * large: 400000 deep
 */
#include "../kernel.h"

#include <string.h>

unsigned long parse_sum(const char **at);

static unsigned long parse_factor(const char **at)
{
    unsigned long value = 0;
    if (**at == '(') {
        ++*at;
        value = parse_sum(at);
        ++*at;
        return value;
    }
    while (**at >= '0' && **at <= '9')
        value = value * 10 + (*(*at)++ - '0');
    return value;
}

static unsigned long parse_product(const char **at)
{
    unsigned long value = parse_factor(at);
    while (**at == '*') {
        ++*at;
        value *= parse_factor(at);
    }
    return value;
}

unsigned long parse_sum(const char **at)
{
    unsigned long value = parse_product(at);
    while (**at == '+') {
        ++*at;
        value += parse_product(at);
    }
    return value;
}

void *prepare(int size)
{
    char *text = allocate(size + 1, 8), *end = text;
    for (int i = 0; i < size; i++)
        end = stpcpy(end, i % 2 ? "3*(" : "12+(");
    *end++ = '7';
    for (int i = 0; i < size; i++)
        end = stpcpy(end, i % 3 ? ")" : ")+5");
    return text;
}

unsigned long run(void *input, int size)
{
    const char *at = input;
    return parse_sum(&at) + size;
}
