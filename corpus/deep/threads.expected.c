/* Several threads share one function, each with its own stack of frames.
 *
 * flags: -pthread
 * deep: 50000
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned mix(int n, unsigned seed)
{
    struct mix_frame {
        unsigned int seed;
    } *frame;
    static const char *const calls[] = {"mix", "mix at threads.c:14", 0};
    UR_STACK(stack, struct mix_frame, 192, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = seed;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->seed = seed;
        n = n - 1;
        seed = seed * 3 + 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        seed = frame->seed;
        result = (result ^ seed) * 7;
    }
    UR_FREE(stack);
    return result;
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
