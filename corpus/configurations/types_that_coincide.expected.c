/* Two types are the same only under the flags of the rewrite.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef double merged_num;
#else
typedef int merged_num;
#endif
static merged_num merged_b(int n);

enum merged_a_entry { AT_MERGED_A, AT_MERGED_B };
union merged_a_results {
    char none;
    int merged_a_value;
    merged_num merged_b_value;
};
static union merged_a_results merged_a_cycle(enum merged_a_entry entry, int n);

static int merged_a(int n)
{
    return merged_a_cycle(AT_MERGED_A, n).merged_a_value;
}

#include <unrecurse.h>

static merged_num merged_b(int n)
{
    return merged_a_cycle(AT_MERGED_B, n).merged_b_value;
}

/* The bodies of merged_a and merged_b, which call each other. */
static union merged_a_results merged_a_cycle(enum merged_a_entry entry, int n)
{
    enum { AFTER_MERGED_B };
    union merged_a_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char merged_a_return;
            int merged_b_n;
            int merged_b_merged_a_result;
        } in_merged_a;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"merged_a", "merged_a at types_that_coincide.c:20", 0};
    UR_STACK(stack, union merged_a_frame, 64, calls, ur_heap);
    int merged_a_value = 0;
    merged_num merged_b_value = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_MERGED_A, AFTER_MERGED_A_2 };
    unsigned char merged_a_return = NO_HELD_CALL;
    int merged_b_n = 0;
    int merged_b_merged_a_result = 0;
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
        frame->in_merged_a.resume = AFTER_MERGED_B;
        frame->in_merged_a.merged_a_return = merged_a_return;
        frame->in_merged_a.merged_b_n = merged_b_n;
        frame->in_merged_a.merged_b_merged_a_result = merged_b_merged_a_result;
        n = n - 1;
        goto enter_merged_b;
    after_merged_b:
        merged_a_return = frame->in_merged_a.merged_a_return;
        merged_b_n = frame->in_merged_a.merged_b_n;
        merged_b_merged_a_result = frame->in_merged_a.merged_b_merged_a_result;
        merged_a_value = (int)(merged_b_value * 4);
    leave_merged_a:
        if (merged_a_return == AFTER_MERGED_A)
            goto after_merged_a;
        if (merged_a_return == AFTER_MERGED_A_2)
            goto after_merged_a_2;
        results.merged_a_value = merged_a_value;
        goto done;
    }

enter_merged_b:
    {
        int merged_a_result;
        merged_a_return = AFTER_MERGED_A;
        merged_b_n = n;
        goto enter_merged_a;
    after_merged_a:
        n = merged_b_n;
        merged_a_result = merged_a_value;
        merged_a_return = AFTER_MERGED_A_2;
        merged_b_merged_a_result = merged_a_result;
        n = n - 1;
        goto enter_merged_a;
    after_merged_a_2:
        merged_a_result = merged_b_merged_a_result;
        merged_b_value = (merged_num)merged_a_result / 2 + (merged_num)merged_a_value / 4 + 1;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_merged_b;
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

#ifdef OTHER
typedef double shared_num;
#else
typedef int shared_num;
#endif
int shared(int n)
{
    enum { AFTER_SHARED, AFTER_SHARED_2 };
    struct shared_frame {
        unsigned short resume;
        int k;
        shared_num k_2;
    } *frame;
    static const char *const calls[] = {
        "shared", "shared at types_that_coincide.c:44",
        "shared at types_that_coincide.c:49", 0
    };
    UR_STACK(stack, struct shared_frame, 64, calls, ur_heap);
    int result = 0;
    int next_n;

    if (n <= 0) {
        result = 1;
        goto leave;
    }
descend:
    {
        int k;
        k = n;
        next_n = n - 1;
        if (next_n <= 0) {
            result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_SHARED;
            frame->k = k;
            n = next_n;
            goto descend;
        after_shared:
            k = frame->k;
            n = n + 1;
        }
        tally += result;
        tally += k;
    }
    {
        shared_num k;
        k = (shared_num)n / 2;
        next_n = n - 2;
        if (next_n <= 0) {
            result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_SHARED_2;
            frame->k_2 = k;
            n = next_n;
            goto descend;
        after_shared_2:
            k = frame->k_2;
            n = n + 2;
        }
        tally += result;
        tally += (long)(k * 2);
    }
    result = 1;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_SHARED)
            goto after_shared;
        goto after_shared_2;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
typedef double passed_num;
#else
typedef int passed_num;
#endif
static passed_num passed_b(int n);

enum passed_a_entry { AT_PASSED_A, AT_PASSED_B };
union passed_a_results {
    char none;
    int passed_a_value;
    passed_num passed_b_value;
};
static union passed_a_results passed_a_cycle(enum passed_a_entry entry, int n);

static int passed_a(int n)
{
    return passed_a_cycle(AT_PASSED_A, n).passed_a_value;
}

static passed_num passed_b(int n)
{
    return passed_a_cycle(AT_PASSED_B, n).passed_b_value;
}

/* The bodies of passed_a and passed_b, which call each other. */
static union passed_a_results passed_a_cycle(enum passed_a_entry entry, int n)
{
    enum { AFTER_PASSED_B };
    union passed_a_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char passed_a_return;
        } in_passed_a;
    } *frame;
    static const char *const calls[] = {"passed_a", "passed_a at types_that_coincide.c:66", 0};
    UR_STACK(stack, union passed_a_frame, 192, calls, ur_heap);
    int passed_a_value = 0;
    passed_num passed_b_value = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_PASSED_A, AFTER_PASSED_A_2 };
    unsigned char passed_a_return = NO_HELD_CALL;
    union passed_a_results results = {0};

    (void)passed_a; /* its entry may have no other use */
    if (entry == AT_PASSED_B)
        goto enter_passed_b;
    goto enter_passed_a;

enter_passed_a:
    {
        if (n <= 0) {
            passed_a_value = 1;
            goto leave_passed_a;
        }
        frame = UR_PUSH(stack);
        frame->in_passed_a.resume = AFTER_PASSED_B;
        frame->in_passed_a.passed_a_return = passed_a_return;
        n = n - 1;
        goto enter_passed_b;
    after_passed_b:
        passed_a_return = frame->in_passed_a.passed_a_return;
        passed_a_value = passed_b_value;
    leave_passed_a:
        if (passed_a_return == AFTER_PASSED_A)
            goto after_passed_a;
        if (passed_a_return == AFTER_PASSED_A_2)
            goto after_passed_a_2;
        results.passed_a_value = passed_a_value;
        goto done;
    }

enter_passed_b:
    {
        if (n & 1) {
            passed_a_return = AFTER_PASSED_A;
            goto enter_passed_a;
        after_passed_a:
            passed_b_value = passed_a_value;
            goto leave_passed_b;
        }
        passed_a_return = AFTER_PASSED_A_2;
        goto enter_passed_a;
    after_passed_a_2:
        passed_b_value = (passed_num)passed_a_value * 5 / 2;
    leave_passed_b:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_passed_b;
        }
        results.passed_b_value = passed_b_value;
        goto done;
    }
done:
    UR_FREE(stack);
    return results;
}

double passed(int n)
{
    return (double)passed_b(n);
}

#ifdef OTHER
typedef double paused_num;
#else
typedef int paused_num;
#endif
static paused_num paused_b(int n, paused_num w);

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
        {{"paused_a at types_that_coincide.c:94", AFTER_PAUSED_A}, paused_a_resume},
        {{"paused_a at types_that_coincide.c:95", AFTER_PAUSED_B}, paused_a_resume}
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
        {{"paused_b at types_that_coincide.c:101", AFTER_PAUSED_B}, paused_b_resume},
        {{"paused_b at types_that_coincide.c:102", AFTER_PAUSED_A}, paused_b_resume}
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
typedef double copied_num;
#else
typedef int copied_num;
#endif
copied_num copied_w = 3;

int copied(int n)
{
    struct copied_frame {
        __typeof__(copied_w / 2) h;
    } *frame;
    static const char *const calls[] = {"copied", "copied at types_that_coincide.c:122", 0};
    UR_STACK(stack, struct copied_frame, 192, calls, ur_heap);
    int result = 0;
    __typeof__(copied_w / 2) h;

    /* Down: the calls. */
    for (;;) {
        h = copied_w / 2;
        if (n <= 0) {
            result = 1;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->h = h;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        h = frame->h;
        tally += result;
        result = (int)(h * 2);
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)merged(i));
        printf(" %g", (double)shared(i));
        printf(" %g", (double)passed(i));
        printf(" %g", (double)paused(i));
        printf(" %g", (double)copied(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
