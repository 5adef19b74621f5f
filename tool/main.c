/* Chooses the command, and runs it on a thread of its own: trees are walked recursively, and the
 * main thread's stack is whatever size the user's shell allows. */
#include "tool/commands/command.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>

/* Only the pages that are touched cost memory. */
enum { STACK_PER_LEVEL = 16 * 1024 };

static const Command *const commands[] = {
    &rewrite_command,
    &check_command,
    &explain_command,
    &gallery_command,
};

static void print_help(FILE *stream)
{
    fputs("Usage: unrecurse COMMAND [OPTION]... [-- COMPILER_FLAGS]\n\n"
          "Finds recursion in C, and rewrites it into loops over a stack on the heap.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nRun 'unrecurse COMMAND --help' for its options, or 'unrecurse --version'.\n", stream);
}

static Status dispatch(Run *run)
{
    char *first = run->arguments[0];
    if (!first) {
        print_help(stderr);
        return STATUS_ERROR;
    }
    if (strcmp(first, "--version") == 0) {
        print_version();
        return STATUS_DONE;
    }
    bool wants_help = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");
    const char *name = wants_help ? run->arguments[1] : first;
    if (!name) {
        print_help(stdout);
        return STATUS_DONE;
    }
    char *help[] = {"--help", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            run->command = commands[i];
            run->arguments = wants_help ? help : run->arguments + 1;
            return commands[i]->run(run);
        }
    }
    if (name[0] == '-' || g_file_test(name, G_FILE_TEST_EXISTS))
        return run_misused(run, "a command comes first, as in 'unrecurse rewrite %s'", name);
    return run_misused(run, "unknown command '%s'", name);
}

typedef struct Work {
    Run run;
    Status status;
} Work;

static void *work_on(void *data)
{
    Work *work = data;
    work->status = dispatch(&work->run);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        console_say(&work->run.errors, SEVERITY_ERROR, NO_PLACE, "cannot write standard output: %s",
                    g_strerror(errno ? errno : EIO));
        work->status = STATUS_ERROR;
    }
    return NULL;
}

static int work_on_large_stack(Work *work)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)NODE_MAX_DEPTH * STACK_PER_LEVEL);
    pthread_t thread;
    int failure = pthread_create(&thread, &attributes, work_on, work);
    pthread_attr_destroy(&attributes);
    if (failure)
        return failure;
    /* Signals go to the command's thread, which can then hold them while it replaces files. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    return pthread_join(thread, NULL);
}

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new();
    PathNames *names = path_names_new(arena);
    Work work = {{.arguments = arguments + (count > 0),
                  .arena = arena,
                  .names = names,
                  .errors = console_open(stderr, names)},
                 STATUS_ERROR};
    int failure = work_on_large_stack(&work);
    if (failure)
        console_say(&work.run.errors, SEVERITY_ERROR, NO_PLACE, "cannot start a thread: %s",
                    g_strerror(failure));
    return (int)work.status;
}
