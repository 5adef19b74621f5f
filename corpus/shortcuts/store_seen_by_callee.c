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

static struct node *drop_even(struct node *list)
{
    if (list == NULL)
        return NULL;
    note(first->next->value);
    if (list->value % 2 == 0)
        return drop_even(list->next);
    list->next = drop_even(list->next);
    return list;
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
