/* A method in a struct; the expression that finds it is evaluated once.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct shape {
    unsigned (*area)(const struct shape *self);
    unsigned size;
};

static unsigned lookups;

static const struct shape *inner(const struct shape *shape)
{
    lookups++;
    return shape + 1;
}

static unsigned square_area(const struct shape *self)
{
    return self->size * self->size;
}

#include <unrecurse.h>

static unsigned border_area(const struct shape *self)
{
    struct border_area_frame {
        const struct shape *self;
    } *frame;
    static const char *const calls[] = {"border_area", "border_area at method.c:28", 0};
    UR_STACK(stack, struct border_area_frame, 96, calls, ur_listed_heap);
    unsigned int result = 0;
    unsigned int (*callee)(const struct shape *);
    const struct shape *argument;

enter:
    callee = inner(self)->area;
    argument = self + 1;
    if (callee == border_area) {
        frame = UR_PUSH(stack);
        frame->self = self;
        self = argument;
        goto enter;
    after_border_area:
        self = frame->self;
    } else {
        result = callee(argument);
    }
    result = result * 3 + self->size;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_border_area;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct shape *shapes = calloc(depth + 1, sizeof *shapes);
    for (int i = 0; i < depth; i++) {
        shapes[i].area = border_area;
        shapes[i].size = i;
    }
    shapes[depth].area = square_area;
    shapes[depth].size = 5;
    printf("%u\n", shapes->area(shapes));
    printf("%u lookups\n", lookups);
    free(shapes);
    return 0;
}
