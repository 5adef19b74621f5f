/* An array in a loop is released at each turn, however the turn ends.
 *
 * deep: 10000
 * memory: 64
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <unrecurse.h>

UR_CYCLE(churn_cycle, "churn", 512, ur_heap);

static unsigned int churn_step(struct ur_task *task, void *resumed, int n, const char *above);

struct churn_call {
    struct ur_link link;
    int n;
    const char *above;
};

static void churn_start(struct ur_task *task, void *resumed, void *destination)
{
    struct churn_call *arguments = (struct churn_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = churn_step(task, 0, arguments->n, arguments->above);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int churn_later(struct ur_task *task, int n, const char *above)
{
    static const struct churn_cycle_site ur_start = {{0, 0}, churn_start};
    struct churn_call *arguments = (struct churn_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->above = above;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void churn_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned churn(int n, const char *above)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, churn_cycle, 0);
    value = churn_step(&task, 0, n, above);
    UR_FINISH(task, churn_cycle, &value);
    return value;
}

static unsigned int churn_step(struct ur_task *task, void *resumed, int n, const char *above)
{
    enum { AFTER_CHURN };
    struct churn_frame {
        struct ur_link link;
        int n;
        unsigned int total;
        int i;
        unsigned int churn_result;
        size_t block_length;
        void *block_storage;
    } *frame = (struct churn_frame *)resumed;
    static const struct churn_cycle_site sites[] = {
        {{"churn at vla_in_loop.c:20", AFTER_CHURN}, churn_resume}
    };
    unsigned int result = 0;
    unsigned int churn_result;

    if (frame) {
        goto after_churn;
    }
    frame = (struct churn_frame *)ur_enter(task, sizeof *frame, 16, 0);
    frame->block_storage = 0;
    unsigned total = *above;
    if (n <= 0) {
        result = total;
        goto leave;
    }
    for (int i = 0; i < (n == 1 ? 40000 : 1); i++) {
        frame->block_length = (size_t)(n == 1 ? 4000 + i % 7 : 9);
        frame->block_storage = ur_new_storage(task, &frame->link, frame->block_storage, 16, sizeof(char [frame->block_length]));
        memset((*(char (*)[frame->block_length])frame->block_storage), i % 100, sizeof (*(char (*)[frame->block_length])frame->block_storage));
        if (i % 3 == 1)
            continue;
        churn_result = churn_later(task, i == 0 ? n - 1 : 0, (*(char (*)[frame->block_length])frame->block_storage));
        if (UR_PAUSED(task)) {
            frame->n = n;
            frame->total = total;
            frame->i = i;
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_CHURN]), (void *)&frame->churn_result);
            return 0;
        after_churn:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            churn_result = frame->churn_result;
        }
        total += churn_result;
        total += (*(char (*)[frame->block_length])frame->block_storage)[sizeof (*(char (*)[frame->block_length])frame->block_storage) - 1];
    }
    result = total;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void churn_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = churn_step(task, resumed, 0, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%u\n", churn(depth, "a"));
    return 0;
}
