/* The callee reads the link that its caller stores later, so the store must not come
 * early.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *first;
static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static struct node *drop_even(struct node *list)
{
    struct drop_even_frame {
        struct node *list;
    } *frame;
    static const char *const calls[] = {
        "drop_even", "drop_even at store_seen_by_callee.c:31", 0
    };
    UR_STACK(stack, struct drop_even_frame, 96, calls, ur_heap);
    struct node *result = 0;

enter:
    if (list == NULL) {
        result = NULL;
        goto leave;
    }
descend:
    note(first->next->value);
    if (list->value % 2 == 0) {
        list = list->next;
        goto enter;
    }
    if (list->next == NULL) {
        result = NULL;
    } else {
        frame = UR_PUSH(stack);
        frame->list = list;
        list = list->next;
        goto descend;
    after_next_2:
        list = frame->list;
    }
    list->next = result;
    result = list;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_next_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    first = calloc(depth, sizeof *first);
    for (int i = 0; i < depth; i++) {
        first[i].value = i + 1;
        first[i].next = i + 1 < depth ? &first[i + 1] : NULL;
    }
    drop_even(first);
    printf("%u %d\n", trace, first->next->value);
    free(first);
    return 0;
}
