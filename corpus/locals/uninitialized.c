/* Locals that are not yet set at a call, or are set on some paths only.
 *
 * flags: -Wno-maybe-uninitialized -Wno-unknown-warning-option
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned later(int n)
{
    unsigned after;
    bool flag;
    const char *name;
    if (n == 0)
        return 1;
    bool is_odd = n % 2;
    if (is_odd) {
        flag = n % 3;
        name = "odd";
    }
    after = later(n - 1);
    if (is_odd)
        after += flag + name[1];
    return after * 3;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", later(depth));
    return 0;
}
