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

#include <unrecurse.h>

unsigned long checksum(const struct node *list)
{
    struct checksum_frame {
        const struct node *list;
    } *frame;
    static const char *const calls[] = {"checksum", "checksum at long_list.c:18", 0};
    UR_STACK(stack, struct checksum_frame, 96, calls, ur_heap);
    unsigned long result = 0;
    unsigned long rest;

    /* Down: the calls. */
    for (;;) {
        if (list == NULL) {
            result = 17;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->list = list;
        list = list->next;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        list = frame->list;
        rest = result;
        result = (rest ^ rest >> 9) + list->value;
    }
    UR_FREE(stack);
    return result;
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
