/* A tail call inside nested loops, where a plain continue would go astray.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned search(int n, unsigned steps)
{
enter:
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            steps++;
            if (n > 0 && row * 3 + column == n % 9) {
                n = n - 1;
                goto enter;
            }
        }
    }
    return steps;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", search(depth, 0));
    return 0;
}
