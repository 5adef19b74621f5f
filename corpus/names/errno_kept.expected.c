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

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        unsigned int seen;
    } *frame;
    static const char *const calls[] = {"walk", "walk at errno_kept.c:33", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_heap);
    unsigned int result = 0;
    unsigned int seen;

    /* Down: the calls. */
    for (;;) {
        seen = errno;
        if (n == 0) {
            errno = ERANGE;
            result = seen;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->seen = seen;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        seen = frame->seen;
        n = n + 1;
        result = result * 3 ^ seen ^ n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5000;

    errno = EDOM;
    unsigned hash = walk(depth);
    printf("%u %d\n", hash, errno);
    return 0;
}
