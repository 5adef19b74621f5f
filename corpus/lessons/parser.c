/* A recursive-descent calculator: each bracket in the input costs three frames.
 *
 * deep: 50000
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *next;

static long parse_sum(void);

static long parse_factor(void)
{
    if (*next != '(')
        return *next++ - '0';
    next++;
    long value = parse_sum();
    next++;
    return value;
}

static long parse_product(void)
{
    long product = parse_factor();
    while (*next == '*') {
        next++;
        product *= parse_factor();
    }
    return product;
}

static long parse_sum(void)
{
    long sum = parse_product();
    while (*next == '+') {
        next++;
        sum += parse_product();
    }
    return sum;
}

long evaluate(const char *text)
{
    next = text;
    return parse_sum();
}

static char *nest(int depth, const char *core)
{
    size_t length = strlen(core);
    char *text = calloc(2 * (size_t)depth + length + 1, 1);
    memset(text, '(', depth);
    memcpy(text + depth, core, length);
    memset(text + depth + length, ')', depth);
    return text;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 0;

    char *text = nest(depth, "2*(3+4)+1");
    printf("%ld\n", evaluate(text));
    free(text);
    return 0;
}
