/* A list freed from its last node to its first.
 *
 * shape: linear
 * deep: 50000
 * deep: 10000000
 */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static void destroy(struct node *list)
{
    struct destroy_frame {
        struct node *list;
    } *frame;
    static const char *const calls[] = {"destroy", "destroy at list_free.c:28", 0};
    UR_STACK(stack, struct destroy_frame, 96, calls, ur_heap);

    /* Down: the calls. */
    for (;;) {
        if (list == NULL)
            break;
        frame = UR_PUSH_NEW(stack);
        frame->list = list;
        list = list->next;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        list = frame->list;
        note(list->value);
        free(list);
    }
    UR_FREE(stack);
}

static struct node *make_list(int length)
{
    struct node *head = NULL;
    while (length > 0) {
        struct node *node = malloc(sizeof *node);
        node->value = length--;
        node->next = head;
        head = node;
    }
    return head;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    destroy(make_list(depth));
    printf("%u\n", trace);
    return 0;
}
