/* Two members have other definitions under other flags, and the rest of the cycle calls whichever
 * is compiled. */
#include <stdio.h>

static long sum(const char **text);
static void echo(const char *text);

#ifdef FROM_RIGHT
static long difference(const char **at)
{
    long value = sum(at);
    return **at == '-' ? (++*at, value - difference(at)) : value;
}
#else
static long difference(const char **text)
{
    long value = sum(text);
    while (**text == '-') {
        ++*text;
        value -= sum(text);
    }
    return value;
}
#endif

static long sum(const char **text)
{
    char first = *(*text)++;
    if (first != '(')
        return first - '0';
    long value = difference(text);
    ++*text;
    return value;
}

#ifndef QUIET
static void echo_rest(const char *text)
{
    echo(text + 1);
    putchar(*text);
}
#endif
#ifdef QUIET
static void echo_rest(const char *text)
{
    printf("%.1s...", text);
}
#endif

static void echo(const char *text)
{
    if (*text)
        echo_rest(text);
    putchar(' ');
}

int main(void)
{
    const char *text = "(9-(7-2-1)-3)";
    echo(text);
    printf("%ld\n", sum(&text));
    return 0;
}
