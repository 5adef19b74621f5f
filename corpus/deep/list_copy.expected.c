/* A copy of a list: the call's result is only stored.
 *
 * stack: none
 * deep: 50000
 * deep: 10000000
 */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *copy(const struct node *list)
{
    struct node *first = 0;
    struct node **link = &first; /* where the next result goes */

    for (;;) {
        if (list == NULL) {
            *link = NULL;
            return first;
        }
        struct node *twin = malloc(sizeof *twin);
        twin->value = list->value;
        *link = twin;
        link = &twin->next;
        list = list->next;
    }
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

static void free_list(struct node *list)
{
    while (list != NULL) {
        struct node *next = list->next;
        free(list);
        list = next;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct node *list = make_list(depth);
    struct node *twin = copy(list);
    unsigned hash = 0;
    free_list(list);
    for (const struct node *node = twin; node != NULL; node = node->next)
        hash = hash * 31 + node->value;
    printf("%u\n", hash);
    free_list(twin);
    return 0;
}
