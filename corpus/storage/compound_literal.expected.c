/* A compound literal is an unnamed local, and its address is passed down.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct path {
    unsigned step;
    const struct path *parent;
};

#include <unrecurse.h>

static unsigned walk(int n, const struct path *path)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        unsigned int literal[2];
        const struct path *path;
        const unsigned int *weights;
        struct path literal_2;
        struct path literal_3;
    } *frame;
    static const char *const active_calls[] = {
        "walk", "walk at compound_literal.c:19", "walk at compound_literal.c:20", 0
    };
    UR_STACK(stack, struct walk_frame, 12, active_calls, ur_heap);
    unsigned int result = 0;
    const struct path *next_path;

enter:
    frame = UR_PUSH(stack);
    if (n == 0) {
        result = path->step + path->parent->step;
        goto leave;
    }
    const unsigned *weights = (*(unsigned int (*)[2])ur_copy(&frame->literal, &(unsigned[]){n, n * 2u}, sizeof frame->literal));
    if (n % 2) {
        next_path = &(*(struct path *)ur_copy(&frame->literal_2, &(struct path){n, path}, sizeof frame->literal_2));
        frame->resume = AFTER_WALK;
        path = next_path;
        n = n - 1;
        goto enter;
    after_walk:
        goto leave;
    }
    frame->resume = AFTER_WALK_2;
    frame->path = path;
    frame->weights = weights;
    path = &(*(struct path *)ur_copy(&frame->literal_3, &(struct path){weights[1], path}, sizeof frame->literal_3));
    n = n - 1;
    goto enter;
after_walk_2:
    path = frame->path;
    weights = frame->weights;
    result = result * 3 + weights[0] + path->step;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, &(struct path){1, NULL}));
    return 0;
}
