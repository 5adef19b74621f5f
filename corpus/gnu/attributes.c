/* Attributes on members and locals, and builtins around calls.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned second(int n, const char *text)
    __attribute__((nonnull, warn_unused_result));

__attribute__((noinline, pure)) static unsigned first(int n)
{
    unsigned spare __attribute__((unused)) = 0;
    if (__builtin_expect(n == 0, 0))
        return 1;
    if (__builtin_expect(second(n - 1, "ab") % 2, 1))
        return n;
    return n + 3 + sizeof __FUNCTION__;
}

__attribute__((cold)) static unsigned second(int n, const char *text)
{
    unsigned total = first(n);
    switch (n % 2) {
    case 0:
        total += first(0);
        __attribute__((fallthrough));
    case 1:
        return total + text[n % 2];
    }
    __builtin_unreachable();
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", first(depth));
    return 0;
}
