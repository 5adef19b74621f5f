/* Threads escape from the cycle and then end; nothing of theirs may be left.
 *
 * flags: -pthread
 * deep: 50000
 */
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n, jmp_buf *on_error)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at threads.c:15", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_listed_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0)
            longjmp(*on_error, 1);
        if (n < 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 2;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 2;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

static void *work(void *argument)
{
    unsigned *slot = argument;
    jmp_buf on_error;
    if (setjmp(on_error))
        *slot = 7;
    else
        *slot = walk(*slot, &on_error);
    return NULL;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 2000;

    pthread_t threads[4];
    unsigned slots[4];
    for (int i = 0; i < 4; i++) {
        slots[i] = depth + i;
        pthread_create(&threads[i], NULL, work, &slots[i]);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        printf("%u\n", slots[i]);
    }
    return 0;
}
