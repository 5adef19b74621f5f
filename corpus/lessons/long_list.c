/* A checksum of a list, from its end: one frame waits for every node.
 *
 * shape: linear
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

unsigned long checksum(const struct node *list)
{
    if (list == NULL)
        return 17;
    unsigned long rest = checksum(list->next);
    return (rest ^ rest >> 9) + list->value;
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
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    struct node *list = make_list(depth);
    printf("checksum of %d nodes: %lu\n", depth, checksum(list));
    free_list(list);
    return 0;
}
