/* Two stores of the result, one in each branch.
 *
 * stack: none
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *merge(struct node *a, struct node *b)
{
    struct node *first = 0;
    struct node **link = &first; /* where the next result goes */

    for (;;) {
        if (a == NULL) {
            *link = b;
            return first;
        }
        if (b == NULL) {
            *link = a;
            return first;
        }
        if (a->value <= b->value) {
            *link = a;
            link = &a->next;
            a = a->next;
            continue;
        }
        *link = b;
        link = &b->next;
        b = b->next;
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

    struct node *list = merge(make_list(depth), make_list(depth + 3));
    unsigned hash = 0;
    for (const struct node *node = list; node != NULL; node = node->next)
        hash = hash * 31 + node->value;
    printf("%u\n", hash);
    free_list(list);
    return 0;
}
