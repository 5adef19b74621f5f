/* Macros with everyday names must not reach into generated code.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define stack 1
#define frame 2
#define result 3
#define top 4
#define next 5
#define size 6
#define limit 7
#define resume 8
#define enter 9
#define leave 10
#define chunk 11

static unsigned walk(int n)
{
    if (n <= 0)
        return stack + frame + result + top + next + size;
    return walk(n - 1) * limit ^ (walk(0) + resume + enter + leave + chunk + n);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
