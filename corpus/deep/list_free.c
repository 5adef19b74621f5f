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

static void destroy(struct node *list)
{
    if (list == NULL)
        return;
    destroy(list->next);
    note(list->value);
    free(list);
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
