/* `unrecurse rewrite`. */
#include "tool/commands/command.h"

static Status run_rewrite(Run *run)
{
    const GOptionEntry options[] = {{0}};
    Status status;
    if (!run_read_options(run, options, &status))
        return status;
    if (!run_load_project(run))
        return STATUS_ERROR;
    return run_fail(run, diagnostic_error(run->arena, NO_PLACE, "rewriting is not built yet"));
}

const Command rewrite_command = {"rewrite", "PATH...", "Turn recursive functions into loops",
                                 "Turns recursive functions into loops.", run_rewrite};
