/* The sum of a list, with the addition left to do after each call.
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

static long sum(const struct node *list)
{
    unsigned long sum_2 = 0;

    for (;;) {
        if (list == NULL)
            return (long)sum_2;
        sum_2 += (unsigned long)list->value;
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
    printf("%ld\n", sum(list));
    free_list(list);
    return 0;
}
