#ifndef DIGEST_H
#define DIGEST_H

#include <unrecurse.h>

static inline unsigned digest(int n)
{
    struct digest_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"digest", "digest at digest.h:6", 0};
    UR_STACK(stack, struct digest_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

#endif
