/* Function pointers and pointers to arrays, whose names sit inside their types.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};

static int up(int x)
{
    return x + 1;
}

static int down(int x)
{
    return x - 1;
}

static int (*choose(int n))(int)
{
    if (n == 0)
        return up;
    int (*const options[2])(int) = {up, down};
    int(*row)[3] = &rows[n % 2];
    int (*own)(int) = options[n % 3 == 0];
    int index = choose(n - 1)((*row)[n % 3]);
    return options[own(index + 2) / 2 % 2];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %d\n", choose(depth)(10), choose(3)(10));
    return 0;
}
