/* Several threads share one function, each with its own stack of frames.
 *
 * flags: -pthread
 * deep: 50000
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned mix(int n, unsigned seed)
{
    if (n == 0)
        return seed;
    return (mix(n - 1, seed * 3 + 1) ^ seed) * 7;
}

static void *work(void *argument)
{
    unsigned *slot = argument;
    *slot = mix(*slot, *slot);
    return NULL;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 300;

    pthread_t threads[3];
    unsigned slots[3];
    for (int i = 0; i < 3; i++) {
        slots[i] = depth + i;
        pthread_create(&threads[i], NULL, work, &slots[i]);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        printf("%u\n", slots[i]);
    }
    return 0;
}
