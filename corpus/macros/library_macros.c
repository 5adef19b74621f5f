/* The C library's macros stay as written, around and beside a call.
 *
 * also: -DNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static unsigned walk(int n, const char *text)
{
    assert(text != NULL);
    if (n == 0)
        return offsetof(struct node, next);
    errno = 0;
    int letter = toupper(walk(n - 1, text) % 26 + 'a');
    return letter + (isdigit(text[n % 4]) != 0) + errno + EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, "a1b2"));
    return 0;
}
