#include "tool/parse/parallel.h"

#include "rewriters/model/node.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { QUIET_MICROSECONDS = 200000, STACK_PER_LEVEL = 4096 };

Progress progress_start(const char *activity, guint total)
{
    return (Progress){isatty(STDERR_FILENO) ? activity : NULL, 0, total,
                      g_get_monotonic_time() + QUIET_MICROSECONDS, false};
}

void progress_step(Progress *self)
{
    self->done++;
    if (!self->activity || self->done == self->total || g_get_monotonic_time() < self->next_time)
        return;
    fprintf(stderr, "\r%s %u of %u files", self->activity, self->done, self->total);
    self->next_time = g_get_monotonic_time() + QUIET_MICROSECONDS;
    self->is_shown = true;
}

void progress_end(Progress *self)
{
    if (self->is_shown)
        fputs("\r\033[K", stderr);
}

unsigned parallel_threads(unsigned asked)
{
    return asked ? asked : g_get_num_processors();
}

typedef struct Loop {
    void (*work)(void *, guint);
    void *data;
    gint next;
    GMutex lock;
    Progress progress;
} Loop;

static void *run(void *data)
{
    Loop *loop = data;
    for (guint index; (index = (guint)g_atomic_int_add(&loop->next, 1)) < loop->progress.total;) {
        loop->work(loop->data, index);
        g_mutex_lock(&loop->lock);
        progress_step(&loop->progress);
        g_mutex_unlock(&loop->lock);
    }
    return NULL;
}

void parallel_for(const char *activity, guint count, unsigned threads, void (*work)(void *, guint),
                  void *data)
{
    Loop loop = {.work = work, .data = data, .progress = progress_start(activity, count)};
    unsigned wanted = MIN(parallel_threads(threads), count), started = 0;
    g_autofree pthread_t *helpers = g_new(pthread_t, wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)NODE_MAX_DEPTH * STACK_PER_LEVEL);
    while (started + 1 < wanted && pthread_create(&helpers[started], &attributes, run, &loop) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    run(&loop);
    while (started)
        pthread_join(helpers[--started], NULL);
    progress_end(&loop.progress);
}
