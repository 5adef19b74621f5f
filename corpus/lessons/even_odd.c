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

bool is_even(unsigned n)
{
    if (n == 0)
        return true;
    return is_odd(n - 1);
}

bool is_odd(unsigned n)
{
    if (n == 0)
        return false;
    return is_even(n - 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%d is %s\n", depth, is_even(depth) ? "even" : "odd");
    return 0;
}
