/* A macro names the type of results and locals.
 *
 * also: -DOTHER
 * order: compiler
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define paused_num double
#else
#define paused_num int
#endif
static paused_num paused_b(int n, paused_num w);

#include <unrecurse.h>

UR_CYCLE(paused_a_cycle, "paused_a", 512, ur_heap);

static int paused_a_step(struct ur_task *task, void *resumed, int n);

struct paused_a_call {
    struct ur_link link;
    int n;
};

static void paused_a_start(struct ur_task *task, void *resumed, void *destination)
{
    struct paused_a_call *arguments = (struct paused_a_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        int value = paused_a_step(task, 0, arguments->n);
        if (destination)
            *(int *)destination = value;
    }
}

static int paused_a_later(struct ur_task *task, int n)
{
    static const struct paused_a_cycle_site ur_start = {{0, 0}, paused_a_start};
    struct paused_a_call *arguments = (struct paused_a_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static paused_num paused_b_step(struct ur_task *task, void *resumed, int n, paused_num w);
static void paused_a_resume(struct ur_task *task, void *resumed, void *destination);

static int paused_a(int n)
{
    UR_TASK(task, 512);
    int value;
    UR_BEGIN(task, paused_a_cycle, 0);
    value = paused_a_step(&task, 0, n);
    UR_FINISH(task, paused_a_cycle, &value);
    return value;
}

static int paused_a_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_PAUSED_A, AFTER_PAUSED_B };
    struct paused_a_frame {
        struct ur_link link;
        int n;
        int paused_a_result;
        paused_num paused_b_result;
        size_t v_length;
        void *v_storage;
    } *frame = (struct paused_a_frame *)resumed;
    static const struct paused_a_cycle_site sites[] = {
        {{"paused_a at type_in_macro.c:23", AFTER_PAUSED_A}, paused_a_resume},
        {{"paused_a at type_in_macro.c:24", AFTER_PAUSED_B}, paused_a_resume}
    };
    int result = 0;
    int paused_a_result;
    paused_num paused_b_result;

    if (frame) {
        if (UR_RESUME_POINT(frame->link) == AFTER_PAUSED_A)
            goto after_paused_a;
        goto after_paused_b;
    }
    frame = (struct paused_a_frame *)ur_enter(task, sizeof *frame, 16, 0);
    frame->v_storage = 0;
    frame->v_length = (size_t)(n + 1);
    frame->v_storage = ur_new_storage(task, &frame->link, frame->v_storage, 16, sizeof(int [frame->v_length]));
    (*(int (*)[frame->v_length])frame->v_storage)[0] = n;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    paused_a_result = paused_a_later(task, n - 1);
    if (UR_PAUSED(task)) {
        frame->n = n;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_PAUSED_A]), (void *)&frame->paused_a_result);
        return 0;
    after_paused_a:
        n = frame->n;
        paused_a_result = frame->paused_a_result;
    }
    tally += paused_a_result % 3;
    paused_b_result = paused_b_step(task, 0, n - 1, (paused_num)n / 2);
    if (UR_PAUSED(task)) {
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_PAUSED_B]), (void *)&frame->paused_b_result);
        return 0;
    after_paused_b:
        paused_b_result = frame->paused_b_result;
    }
    result = (int)(paused_b_result * 4) + (*(int (*)[frame->v_length])frame->v_storage)[0];
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void paused_a_resume(struct ur_task *task, void *resumed, void *destination)
{
    int value = paused_a_step(task, resumed, 0);
    if (destination)
        *(int *)destination = value;
}


struct paused_b_call {
    struct ur_link link;
    int n;
    paused_num w;
};

static void paused_b_start(struct ur_task *task, void *resumed, void *destination)
{
    struct paused_b_call *arguments = (struct paused_b_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        paused_num value = paused_b_step(task, 0, arguments->n, arguments->w);
        if (destination)
            *(paused_num *)destination = value;
    }
}

static paused_num paused_b_later(struct ur_task *task, int n, paused_num w)
{
    static const struct paused_a_cycle_site ur_start = {{0, 0}, paused_b_start};
    struct paused_b_call *arguments = (struct paused_b_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->w = w;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void paused_b_resume(struct ur_task *task, void *resumed, void *destination);

static paused_num paused_b(int n, paused_num w)
{
    UR_TASK(task, 512);
    paused_num value;
    UR_BEGIN(task, paused_a_cycle, 0);
    value = paused_b_step(&task, 0, n, w);
    UR_FINISH(task, paused_a_cycle, &value);
    return value;
}

static paused_num paused_b_step(struct ur_task *task, void *resumed, int n, paused_num w)
{
    enum { AFTER_PAUSED_B, AFTER_PAUSED_A };
    struct paused_b_frame {
        struct ur_link link;
        int n;
        paused_num w;
        paused_num paused_b_result;
        int paused_a_result;
    } *frame = (struct paused_b_frame *)resumed;
    static const struct paused_a_cycle_site sites[] = {
        {{"paused_b at type_in_macro.c:30", AFTER_PAUSED_B}, paused_b_resume},
        {{"paused_b at type_in_macro.c:31", AFTER_PAUSED_A}, paused_b_resume}
    };
    paused_num paused_b_result;
    int paused_a_result;

    (void)paused_b; /* its entry may have no other use */
    if (frame) {
        if (UR_RESUME_POINT(frame->link) == AFTER_PAUSED_B)
            goto after_paused_b;
        goto after_paused_a;
    }
    if (n > 1) {
        paused_b_result = paused_b_later(task, n - 1, 1);
        if (UR_PAUSED(task)) {
            frame = (struct paused_b_frame *)ur_new(task, sizeof *frame, 16, 0);
            frame->n = n;
            frame->w = w;
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_PAUSED_B]), (void *)&frame->paused_b_result);
            return 0;
        after_paused_b:
            n = frame->n;
            w = frame->w;
            paused_b_result = frame->paused_b_result;
            ur_release(task, &frame->link);
        }
        tally += (long)(4 * paused_b_result);
    }
    paused_a_result = paused_a_later(task, n);
    if (UR_PAUSED(task)) {
        frame = (struct paused_b_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->w = w;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_PAUSED_A]), (void *)&frame->paused_a_result);
        return 0;
    after_paused_a:
        w = frame->w;
        paused_a_result = frame->paused_a_result;
        ur_release(task, &frame->link);
    }
    return (paused_num)paused_a_result / 2 + w;
}

static void paused_b_resume(struct ur_task *task, void *resumed, void *destination)
{
    paused_num value = paused_b_step(task, resumed, 0, 0);
    if (destination)
        *(paused_num *)destination = value;
}

int paused(int n)
{
    return paused_a(n);
}

#ifdef OTHER
#define merged_num double
#else
#define merged_num int
#endif
static merged_num merged_b(int n, merged_num w);

enum merged_a_entry { AT_MERGED_A, AT_MERGED_B };
union merged_a_results {
    char none;
    int merged_a_value;
    merged_num merged_b_value;
};
static union merged_a_results merged_a_cycle(enum merged_a_entry entry, int n, merged_num w);

static int merged_a(int n)
{
    return merged_a_cycle(AT_MERGED_A, n, 0).merged_a_value;
}

static merged_num merged_b(int n, merged_num w)
{
    return merged_a_cycle(AT_MERGED_B, n, w).merged_b_value;
}

/* The bodies of merged_a and merged_b, which call each other. */
static union merged_a_results merged_a_cycle(enum merged_a_entry entry, int n, merged_num w)
{
    enum { AFTER_MERGED_A, AFTER_MERGED_B, AFTER_MERGED_B_2, AFTER_MERGED_A_2, AFTER_MERGED_A_3 };
    union merged_a_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            int n;
        } in_merged_a;
        struct {
            unsigned short resume;
            int n;
            merged_num w;
            merged_num h;
            long operand;
        } in_merged_b;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "merged_a", "merged_a at type_in_macro.c:50", "merged_a at type_in_macro.c:51",
        "merged_b at type_in_macro.c:56", "merged_b at type_in_macro.c:57",
        "merged_b at type_in_macro.c:58", 0
    };
    UR_STACK(stack, union merged_a_frame, 32, calls, ur_heap);
    int merged_a_value = 0;
    merged_num merged_b_value = 0;
    union merged_a_results results = {0};

    (void)merged_b; /* its entry may have no other use */
    if (entry == AT_MERGED_B)
        goto enter_merged_b;
    goto enter_merged_a;

enter_merged_a:
    {
        if (n <= 0) {
            merged_a_value = 1;
            goto leave_merged_a;
        }
        frame = UR_PUSH(stack);
        frame->in_merged_a.resume = AFTER_MERGED_A;
        frame->in_merged_a.n = n;
        n = n - 1;
        goto enter_merged_a;
    after_merged_a:
        n = frame->in_merged_a.n;
        tally += merged_a_value % 3;
        frame = UR_PUSH(stack);
        frame->in_merged_a.resume = AFTER_MERGED_B;
        w = (merged_num)n / 2;
        n = n - 1;
        goto enter_merged_b;
    after_merged_b:
        merged_a_value = (int)(merged_b_value * 4);
    leave_merged_a:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_MERGED_A)
                goto after_merged_a;
            if (frame->resume == AFTER_MERGED_A_2)
                goto after_merged_a_2;
            goto after_merged_a_3;
        }
        results.merged_a_value = merged_a_value;
        goto done;
    }

enter_merged_b:
    {
        merged_num h;
        long operand;
        if (n & 1) {
            frame = UR_PUSH(stack);
            frame->in_merged_b.resume = AFTER_MERGED_B_2;
            frame->in_merged_b.n = n;
            frame->in_merged_b.w = w;
            n = n - 1;
            goto enter_merged_b;
        after_merged_b_2:
            n = frame->in_merged_b.n;
            w = frame->in_merged_b.w;
            h = merged_b_value;
        } else {
            h = (merged_num)1 / 4;
        }
        operand = (tally % 100);
        frame = UR_PUSH(stack);
        frame->in_merged_b.resume = AFTER_MERGED_A_2;
        frame->in_merged_b.n = n;
        frame->in_merged_b.w = w;
        frame->in_merged_b.h = h;
        frame->in_merged_b.operand = operand;
        goto enter_merged_a;
    after_merged_a_2:
        n = frame->in_merged_b.n;
        w = frame->in_merged_b.w;
        h = frame->in_merged_b.h;
        operand = frame->in_merged_b.operand;
        tally += (long)(4 * ((merged_num)operand / 8 - merged_a_value));
        frame = UR_PUSH(stack);
        frame->in_merged_b.resume = AFTER_MERGED_A_3;
        frame->in_merged_b.w = w;
        frame->in_merged_b.h = h;
        goto enter_merged_a;
    after_merged_a_3:
        w = frame->in_merged_b.w;
        h = frame->in_merged_b.h;
        merged_b_value = (merged_num)merged_a_value / 2 + w + h;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_MERGED_B)
                goto after_merged_b;
            goto after_merged_b_2;
        }
        results.merged_b_value = merged_b_value;
        goto done;
    }
done:
    UR_FREE(stack);
    return results;
}

int merged(int n)
{
    return merged_a(n);
}

int main(void)
{
    for (int i = 0; i < 5; i++) {
        printf(" %g", (double)paused(i));
        printf(" %g", (double)merged(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
