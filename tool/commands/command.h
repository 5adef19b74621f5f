/* What the commands share: their options, their project and their exit statuses. A command reads
 *
 *     static Status run_check(Run *run)
 *     {
 *         const char *format = NULL;
 *         const GOptionEntry options[] = {
 *             {"format", 0, 0, G_OPTION_ARG_STRING, &format, "How to report", "text|json"}, {0}};
 *         Status status;
 *         if (!run_read_options(run, options, &status))
 *             return status;
 *         if (!run_load_project(run))
 *             return STATUS_ERROR;
 *         ...
 *     }
 *
 * and is listed in tool/main.c. The man page and the completions are made from the --help texts:
 * name a value FILE, DIR or PATH to have it completed as one, or list its choices as "a|b". */
#ifndef TOOL_COMMANDS_COMMAND_H
#define TOOL_COMMANDS_COMMAND_H

#include "tool/parse/parse.h"
#include "tool/project/project.h"

typedef enum Status {
    STATUS_DONE,
    STATUS_FINDINGS, /* `check` has findings, or `rewrite` left a cycle recursive */
    STATUS_ERROR,    /* no file was changed */
} Status;

typedef struct Run Run;

typedef struct Command {
    const char *name;
    const char *operands;    /* such as "PATH..." */
    const char *summary;     /* one line, with no full stop */
    const char *description; /* paragraphs for --help, which wraps them */
    Status (*run)(Run *run);
} Command;

extern const Command rewrite_command, check_command, explain_command, gallery_command;

struct Run {
    const Command *command;
    char **arguments; /* those after the command's name */
    Arena *arena;     /* lasts as long as the command */
    PathNames *names;
    Console errors;         /* standard error */
    ProjectRequest request; /* set by run_read_options */
    unsigned threads;       /* likewise */
    Project project;        /* set by run_load_project; holds the config */
};

/* Reads the shared options and `options`. Strings keep their bytes and belong to the arena.
 * Returns false, with the status to exit with, after --help, --version or a mistake. */
bool run_read_options(Run *self, const GOptionEntry *options, Status *status);

/* Prints the error and returns false if the project cannot be loaded. */
bool run_load_project(Run *self);

/* Prints `error`. Returns STATUS_ERROR. */
Status run_fail(const Run *self, const Diagnostic *error);

/* Prints a mistake in the command line, and where to find help. Returns STATUS_ERROR. */
Status run_misused(const Run *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the first few of a file's compile errors, with `severity`. */
void run_print_parse_errors(const Run *self, const Job *job, Parsed parsed, Severity severity);

/* Says where the job's flags came from and how to give others. */
void run_print_flags_hint(const Run *self, const Job *job);

void print_version(void);

#endif
