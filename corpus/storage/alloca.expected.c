/* Blocks from alloca outlive their loop and last until the function returns.
 *
 * deep: 50000
 */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

#include <unrecurse.h>

UR_CYCLE(gather_cycle, "gather", 512, ur_heap);

static unsigned int gather_step(struct ur_task *task, void *resumed, int n, const struct node *above);

struct gather_call {
    struct ur_link link;
    int n;
    const struct node *above;
};

static void gather_start(struct ur_task *task, void *resumed, void *destination)
{
    struct gather_call *arguments = (struct gather_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = gather_step(task, 0, arguments->n, arguments->above);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int gather_later(struct ur_task *task, int n, const struct node *above)
{
    static const struct gather_cycle_site ur_start = {{0, 0}, gather_start};
    struct gather_call *arguments = (struct gather_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->above = above;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void gather_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned gather(int n, const struct node *above)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, gather_cycle, 0);
    value = gather_step(&task, 0, n, above);
    UR_FINISH(task, gather_cycle, &value);
    return value;
}

static unsigned int gather_step(struct ur_task *task, void *resumed, int n, const struct node *above)
{
    enum { AFTER_GATHER, AFTER_GATHER_2 };
    struct gather_frame {
        struct ur_link link;
        unsigned int gather_result;
        const struct node *above;
        struct node *list;
    } *frame = (struct gather_frame *)resumed;
    static const struct gather_cycle_site sites[] = {
        {{"gather at alloca.c:25", AFTER_GATHER}, gather_resume},
        {{"gather at alloca.c:26", AFTER_GATHER_2}, gather_resume}
    };
    unsigned int result = 0;
    unsigned int gather_result;

    if (frame) {
        if (UR_RESUME_POINT(frame->link) == AFTER_GATHER)
            goto after_gather;
        goto after_gather_2;
    }
    frame = (struct gather_frame *)ur_enter(task, sizeof *frame, 16, 0);
    struct node *list = NULL;
    if (n == 0) {
        result = above->value;
        goto leave;
    }
    for (int i = 0; i <= n % 3; i++) {
        struct node *node = ur_new_storage(task, &frame->link, 0, 16, sizeof *node);
        *node = (struct node){n + i, list};
        list = node;
    }
    if (n % 4 == 0) {
        gather_result = gather_later(task, n - 1, list);
        if (UR_PAUSED(task)) {
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_GATHER]), (void *)&frame->gather_result);
            return 0;
        after_gather:
            gather_result = frame->gather_result;
        }
        result = gather_result;
        goto leave;
    }
    gather_result = gather_later(task, n - 1, list);
    if (UR_PAUSED(task)) {
        frame->above = above;
        frame->list = list;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_GATHER_2]), (void *)&frame->gather_result);
        return 0;
    after_gather_2:
        above = frame->above;
        list = frame->list;
        gather_result = frame->gather_result;
    }
    unsigned int total = gather_result + above->value;
    for (; list != NULL; list = list->next)
        total = total * 3 + list->value;
    result = total;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void gather_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = gather_step(task, resumed, 0, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", gather(depth, &(struct node){1, NULL}));
    return 0;
}
