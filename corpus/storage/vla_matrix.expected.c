/* Minors of a matrix: a parameter and a local whose rows have a length known at run time. */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

UR_CYCLE(determinant_cycle, "determinant", 512, ur_heap);

static long determinant_step(struct ur_task *task, void *resumed, int n, void *matrix);

struct determinant_call {
    struct ur_link link;
    int n;
    void *matrix;
};

static void determinant_start(struct ur_task *task, void *resumed, void *destination)
{
    struct determinant_call *arguments = (struct determinant_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        long value = determinant_step(task, 0, arguments->n, arguments->matrix);
        if (destination)
            *(long *)destination = value;
    }
}

static long determinant_later(struct ur_task *task, int n, void *matrix)
{
    static const struct determinant_cycle_site ur_start = {{0, 0}, determinant_start};
    struct determinant_call *arguments = (struct determinant_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->matrix = matrix;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void determinant_resume(struct ur_task *task, void *resumed, void *destination);

static long determinant(int n, long matrix[n][n])
{
    UR_TASK(task, 512);
    long value;
    UR_BEGIN(task, determinant_cycle, 0);
    value = determinant_step(&task, 0, n, matrix);
    UR_FINISH(task, determinant_cycle, &value);
    return value;
}

static long determinant_step(struct ur_task *task, void *resumed, int n, void *matrix)
{
    enum { AFTER_DETERMINANT };
    struct determinant_frame {
        struct ur_link link;
        int n;
        int skip;
        long total;
        long determinant_result;
        size_t matrix_length;
        void *matrix_storage;
        size_t minor_length;
        size_t minor_length_2;
        void *minor_storage;
    } *frame = (struct determinant_frame *)resumed;
    static const struct determinant_cycle_site sites[] = {
        {{"determinant at vla_matrix.c:14", AFTER_DETERMINANT}, determinant_resume}
    };
    long result = 0;
    long determinant_result;

    if (frame) {
        goto after_determinant;
    }
    frame = (struct determinant_frame *)ur_enter(task, sizeof *frame, 16, 0);
    frame->matrix_length = (size_t)n;
    frame->matrix_storage = (void *)matrix;
    frame->minor_storage = 0;
    if (n == 1) {
        result = ((long (*)[frame->matrix_length])frame->matrix_storage)[0][0];
        goto leave;
    }
    long total = 0;
    frame->minor_length = (size_t)(n - 1);
    frame->minor_length_2 = (size_t)(n - 1);
    frame->minor_storage = ur_new_storage(task, &frame->link, frame->minor_storage, 16, sizeof(long [frame->minor_length][frame->minor_length_2]));
    for (int skip = 0; skip < n; skip++) {
        for (int row = 1; row < n; row++)
            for (int column = 0; column < n - 1; column++)
                (*(long (*)[frame->minor_length][frame->minor_length_2])frame->minor_storage)[row - 1][column] = ((long (*)[frame->matrix_length])frame->matrix_storage)[row][column + (column >= skip)];
        determinant_result = determinant_later(task, n - 1, (*(long (*)[frame->minor_length][frame->minor_length_2])frame->minor_storage));
        if (UR_PAUSED(task)) {
            frame->n = n;
            frame->total = total;
            frame->skip = skip;
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_DETERMINANT]), (void *)&frame->determinant_result);
            return 0;
        after_determinant:
            n = frame->n;
            total = frame->total;
            skip = frame->skip;
            determinant_result = frame->determinant_result;
        }
        total += (skip % 2 ? -1 : 1) * ((long (*)[frame->matrix_length])frame->matrix_storage)[0][skip] * determinant_result;
    }
    result = total;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void determinant_resume(struct ur_task *task, void *resumed, void *destination)
{
    long value = determinant_step(task, resumed, 0, 0);
    if (destination)
        *(long *)destination = value;
}

int main(void)
{
    long matrix[5][5];

    for (int i = 0; i < 25; i++)
        matrix[i / 5][i % 5] = (i * i * i + 3) % 17;
    printf("%ld\n", determinant(5, matrix));
    return 0;
}
