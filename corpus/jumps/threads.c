/* Threads escape from the cycle and then end; nothing of theirs may be left.
 *
 * flags: -pthread
 * deep: 50000
 */
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n, jmp_buf *on_error)
{
    if (n == 0)
        longjmp(*on_error, 1);
    return n < 0 ? 1 : walk(n - 2, on_error) * 3 ^ n;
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
