/* Growing and freeing the stack leaves errno alone, even when the allocator sets it.
 *
 * flags: -Wl,--wrap=malloc,--wrap=free
 * deep: 100000
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    void *block = __real_malloc(size);
    errno = ENOMEM;
    return block;
}

void __wrap_free(void *block)
{
    __real_free(block);
    errno = EINVAL;
}

static unsigned walk(int n)
{
    unsigned seen = errno;
    if (n == 0) {
        errno = ERANGE;
        return seen;
    }
    return walk(n - 1) * 3 ^ seen ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5000;

    errno = EDOM;
    unsigned hash = walk(depth);
    printf("%u %d\n", hash, errno);
    return 0;
}
