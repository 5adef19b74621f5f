/* Mutual recursion at its smallest: two functions that hand a number back and forth.
 *
 * shape: tail
 * stack: none
 * deep: 1000001
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool is_odd(unsigned n);

enum is_even_entry { AT_IS_EVEN, AT_IS_ODD };
static bool is_even_cycle(enum is_even_entry entry, unsigned int n);

bool is_even(unsigned n)
{
    return is_even_cycle(AT_IS_EVEN, n);
}

bool is_odd(unsigned n)
{
    return is_even_cycle(AT_IS_ODD, n);
}

/* The bodies of is_even and is_odd, which call each other. */
static bool is_even_cycle(enum is_even_entry entry, unsigned int n)
{
    if (entry == AT_IS_ODD)
        goto enter_is_odd;
    goto enter_is_even;

enter_is_even:
    {
        if (n == 0)
            return true;
        n = n - 1;
        goto enter_is_odd;
    }

enter_is_odd:
    {
        if (n == 0)
            return false;
        n = n - 1;
        goto enter_is_even;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%d is %s\n", depth, is_even(depth) ? "even" : "odd");
    return 0;
}
