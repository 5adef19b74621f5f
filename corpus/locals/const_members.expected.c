/* Structs with const members can be initialized but never assigned.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct label {
    const int id;
    unsigned weight;
};

#include <unrecurse.h>

static struct label relabel(struct label label)
{
    struct relabel_frame {
        struct label label;
        struct label next;
    } *frame;
    static const char *const calls[] = {"relabel", "relabel at const_members.c:18", 0};
    UR_STACK(stack, struct relabel_frame, 48, calls, ur_heap);
    struct label result;
    struct label next;
    struct label below;

    /* Down: the calls. */
    for (;;) {
        if (label.id == 0) {
            {
                void *value_2_target = &result;
                struct label value_2 = label;
                ur_copy(value_2_target, &value_2, sizeof value_2);
            }
            break;
        }
        {
            struct label initial_next = {label.id - 1, label.weight * 3};
            ur_copy(&next, &initial_next, sizeof next);
        }
        frame = UR_PUSH_NEW(stack);
        ur_copy(&frame->label, &label, sizeof frame->label);
        ur_copy(&frame->next, &next, sizeof frame->next);
        {
            void *value_3_target = &label;
            struct label value_3 = next;
            ur_copy(value_3_target, &value_3, sizeof value_3);
        }
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        ur_copy(&label, &frame->label, sizeof label);
        ur_copy(&next, &frame->next, sizeof next);
        ur_copy(&below, &result, sizeof below);
        {
            void *value_4_target = &result;
            struct label value_4 = (struct label){label.id, below.weight + next.weight + below.id};
            ur_copy(value_4_target, &value_4, sizeof value_4);
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", relabel((struct label){depth, 1}).weight);
    return 0;
}
