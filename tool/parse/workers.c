#include "tool/parse/workers.h"

#include "tool/parse/errors.h"
#include "tool/parse/image.h"
#include "tool/parse/input.h"
#include "tool/parse/parallel.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { KEPT_BYTES = 32 << 20 };

typedef struct Worker {
    pid_t process; /* 0 when there is none */
    guint job;
} Worker;

typedef struct Crew {
    const Batch *batch;
    Worker *workers;
    struct pollfd *sockets;
    unsigned size, busy;
    guint next_job;
    Parsed *results;
    Progress progress;
} Crew;

static bool transfer(int socket, void *data, size_t size, bool is_sent)
{
    for (size_t done = 0; done < size;) {
        char *rest = (char *)data + done;
        ssize_t count = is_sent ? send(socket, rest, size - done, MSG_NOSIGNAL)
                                : recv(socket, rest, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

/* Macros can grow exponentially, and would fill the machine well within the time limit. */
static void limit_memory(void)
{
#if !defined(__SANITIZE_ADDRESS__) && !g_macro__has_feature(address_sanitizer)
    struct rlimit limit;
    if (sizeof(void *) < sizeof(uint64_t) || getrlimit(RLIMIT_DATA, &limit) != 0)
        return;
    limit.rlim_cur = MIN(limit.rlim_cur, (rlim_t)INPUT_MAX_GIGABYTES_OF_MEMORY << 30);
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

static _Noreturn void serve(const Batch *batch, int socket)
{
    /* Parse on this thread, whose stack is large, and simply die of a crash. */
    g_setenv("LIBCLANG_NOTHREADS", "1", true);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory();
    signal(SIGALRM, SIG_DFL);
#ifdef __GLIBC__
    /* Keep freed memory for the next file, which saves most page faults. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_TOP_PAD, KEPT_BYTES);
#endif
    Parsed parsed = {0};
    for (guint index; transfer(socket, &index, sizeof index, false);) {
        g_clear_pointer(&parsed.unit, unit_free); /* only now, so that nobody waits for the last */
        const Job *job = batch->jobs->pdata[index];
        alarm(batch->seconds);
        parsed = compile_with_clang(job, batch->overlay, batch->for_analysis);
        g_autoptr(GByteArray) image = image_write(parsed, batch->for_analysis);
        alarm(0);
        if (batch->keep && parsed.errors->len == 0)
            batch->keep(batch->keeper, job, parsed.unit, image);
        transfer(socket, &image->len, sizeof image->len, true);
        transfer(socket, image->data, image->len, true);
    }
    _exit(0);
}

static bool hire(Crew *self, unsigned seat)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        for (unsigned i = 0; i < self->size; i++)
            if (self->workers[i].process)
                close(self->sockets[i].fd);
        serve(self->batch, ends[1]);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    self->workers[seat].process = process;
    self->sockets[seat] = (struct pollfd){ends[0], POLLIN, 0};
    return true;
}

/* Gives the worker's exit status. */
static int dismiss(Crew *self, unsigned seat)
{
    int status = 0;
    close(self->sockets[seat].fd);
    while (waitpid(self->workers[seat].process, &status, 0) < 0 && errno == EINTR)
        continue;
    self->workers[seat].process = 0;
    self->sockets[seat].fd = -1;
    return status;
}

static void fail(Crew *self, guint index, char *reason)
{
    const Job *job = self->batch->jobs->pdata[index];
    Parsed *result = &self->results[index];
    *result = parsed_new(job);
    parsed_add_error(result, (Place){0},
                     arena_format(result->unit->arena, "%s: %s", job->path, reason));
    g_free(reason);
}

static void assign(Crew *self, unsigned seat)
{
    while (self->next_job < self->batch->jobs->len) {
        guint job = self->workers[seat].job = self->next_job++;
        if (self->workers[seat].process || hire(self, seat)) {
            transfer(self->sockets[seat].fd, &job, sizeof job, true);
            self->busy++;
            return;
        }
        fail(self, job,
             g_strdup_printf("cannot start a process to parse it: %s", g_strerror(errno)));
    }
    if (self->workers[seat].process)
        dismiss(self, seat);
}

static void collect(Crew *self, unsigned seat)
{
    guint index = self->workers[seat].job, size = 0;
    int socket = self->sockets[seat].fd;
    char *image = transfer(socket, &size, sizeof size, false) ? g_malloc(size) : NULL;
    if (image && !transfer(socket, image, size, false))
        g_clear_pointer(&image, g_free);
    self->busy--;
    if (!image) {
        int status = dismiss(self, seat);
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
            fail(self, index,
                 g_strdup_printf("parsing took over %u seconds, which is the limit",
                                 self->batch->seconds));
        else
            fail(self, index,
                 g_strdup_printf("libclang crashed on it (%s); it may be nested too deeply, or "
                                 "need too much memory",
                                 WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status))
                                                     : "a fatal error"));
    }
    assign(self, seat);
    if (image)
        self->results[index] = image_read(image, image, self->batch->jobs->pdata[index]);
    progress_step(&self->progress);
}

Parsed *workers_parse(const Batch *batch)
{
    unsigned size = MIN(parallel_threads(batch->threads), batch->jobs->len);
    g_autofree Worker *workers = g_new0(Worker, size);
    g_autofree struct pollfd *sockets = g_new0(struct pollfd, size);
    Crew self = {batch,
                 workers,
                 sockets,
                 size,
                 0,
                 0,
                 g_new0(Parsed, batch->jobs->len),
                 progress_start("Parsing", batch->jobs->len)};
    for (unsigned seat = 0; seat < size; seat++) {
        sockets[seat].fd = -1;
        assign(&self, seat);
    }
    while (self.busy)
        if (poll(sockets, size, -1) > 0)
            for (unsigned seat = 0; seat < size; seat++)
                if (sockets[seat].revents)
                    collect(&self, seat);
    progress_end(&self.progress);
    return self.results;
}

Parsed *parse_all_with_clang(const GPtrArray *jobs, GHashTable *overlay, unsigned threads)
{
    return workers_parse(&(Batch){
        .jobs = jobs, .overlay = overlay, .threads = threads, .seconds = INPUT_MAX_SECONDS});
}

Parsed parse_with_clang(const Job *job, GHashTable *overlay)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    g_ptr_array_add(jobs, (void *)job);
    g_autofree Parsed *results = parse_all_with_clang(jobs, overlay, 1);
    return results[0];
}
