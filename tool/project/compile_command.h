/* From a compiler's command line to what a parser needs of it. The compiler is never run: a
 * compile database can name any program. */
#ifndef TOOL_PROJECT_COMPILE_COMMAND_H
#define TOOL_PROJECT_COMPILE_COMMAND_H

#include "tool/project/job.h"
#include "tool/report/diagnostic.h"

/* Both set the job's flags and compiler, given its directory. `words` holds strings. */

/* `words` is a whole command, with the compiler and any launcher such as ccache. */
const Diagnostic *compile_command_read(Job *job, Arena *arena, const GPtrArray *words);

/* `words` holds only flags. The compiler is $CC, or else cc. */
const Diagnostic *compile_command_read_flags(Job *job, Arena *arena, const GPtrArray *words);

/* Splits `line` as a shell would. Returns NULL if its quotes do not match. */
GPtrArray *compile_command_split(Arena *arena, const char *line);

#endif
