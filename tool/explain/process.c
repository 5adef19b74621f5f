#include "tool/explain/process.h"

#include "tool/output/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 2000, GRACE_MICROSECONDS = 200000 };
#define MAX_DATA_BYTES ((uint64_t)4 << 30)

static void limit(int resource, uint64_t most)
{
    struct rlimit bounds;
    getrlimit(resource, &bounds);
    bounds.rlim_cur = MIN(most, bounds.rlim_max);
    setrlimit(resource, &bounds);
}

/* A group of its own lets its children be stopped with it. */
static void prepare_child(void *data)
{
    const ProcessRequest *request = data;
    sigset_t none;
    sigemptyset(&none);
    interrupts_release(&none);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!request->stack_bytes)
        return;
    signal(SIGXFSZ, SIG_DFL);
    limit(RLIMIT_STACK, request->stack_bytes);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_FSIZE, PROCESS_MAX_FILE_BYTES);
    limit(RLIMIT_DATA, MAX_DATA_BYTES);
}

/* Leaves the child unreaped, so that its number still names its group. */
static bool ends_within(GPid child, int64_t microseconds, bool is_interruptible)
{
    int64_t deadline = g_get_monotonic_time() + microseconds;
    siginfo_t info = {0};
    while (waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid) {
        if (g_get_monotonic_time() > deadline || (is_interruptible && interrupts_are_waiting()))
            return false;
        g_usleep(POLL_MICROSECONDS);
    }
    return true;
}

static Ending await(GPid child, uint64_t seconds)
{
    bool is_late = !ends_within(child, (int64_t)seconds * G_USEC_PER_SEC, true);
    if (is_late) {
        kill(child, SIGTERM);
        ends_within(child, GRACE_MICROSECONDS, false);
    }
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (is_late)
        return (Ending){ENDING_TIME_LIMIT, 0};
    if (!WIFSIGNALED(status))
        return (Ending){ENDING_EXIT, WEXITSTATUS(status)};
    return (Ending){WTERMSIG(status) == SIGXFSZ ? ENDING_OUTPUT_LIMIT : ENDING_SIGNAL,
                    WTERMSIG(status)};
}

const Diagnostic *process_run(Arena *arena, const ProcessRequest *request, Ending *ending)
{
    const char *paths[] = {request->input ? request->input : "/dev/null", request->output,
                           request->errors};
    int files[3] = {-1, -1, -1};
    const Diagnostic *error = NULL;
    for (int i = 0; i < 3 && !error; i++) {
        /* Opening a named pipe must not wait for its writer while interrupts are held. */
        files[i] = open(
            paths[i], O_CLOEXEC | O_NONBLOCK | (i ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY), 0600);
        if (files[i] < 0 || fcntl(files[i], F_SETFL, 0) != 0)
            error = diagnostic_error(arena, NO_PLACE, "cannot open %s: %s", paths[i],
                                     g_strerror(errno));
    }
    g_auto(GStrv) environment = g_get_environ();
    if (request->variable)
        environment = g_environ_setenv(environment, request->variable, request->value, true);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, request->words, NULL, NULL);
    g_ptr_array_add(words, NULL);
    GPid child;
    g_autoptr(GError) failure = NULL;
    if (!error &&
        g_spawn_async_with_fds(request->directory, (char **)words->pdata, environment,
                               G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, prepare_child,
                               (void *)request, &child, files[0], files[1], files[2], &failure))
        *ending = await(child, request->seconds);
    if (failure)
        error = diagnostic_error(arena, NO_PLACE, "%s", failure->message);
    else if (interrupts_are_waiting())
        error = diagnostic_error(arena, NO_PLACE, "interrupted");
    for (int i = 0; i < 3; i++)
        if (files[i] >= 0)
            close(files[i]);
    return error;
}
