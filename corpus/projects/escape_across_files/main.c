/* A cycle through two files passes locals down and leaves by longjmp.
 *
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "reader.h"

static jmp_buf on_error;

void fail(void)
{
    longjmp(on_error, 1);
}

void read_list(int n, unsigned *sum)
{
    unsigned inner = *sum + 1;
    read_value(n, &inner);
    *sum += inner * 3;
}

static void attempt(int depth, unsigned sum)
{
    if (setjmp(on_error)) {
        puts("failed");
        return;
    }
    unsigned total = sum;
    read_list(depth, &total);
    printf("%u\n", total);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 500;

    attempt(depth, 0);
    attempt(depth, 1);
    return 0;
}
