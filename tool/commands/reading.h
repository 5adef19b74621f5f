/* Parses a project for a command that needs all of it to compile. A header is read through a file
 * that includes it, and on its own only if there is none. */
#ifndef TOOL_COMMANDS_READING_H
#define TOOL_COMMANDS_READING_H

#include "tool/commands/command.h"

typedef struct Reading {
    GPtrArray *jobs;  /* Job */
    GPtrArray *units; /* Unit, one per job; they belong to the run's arena */
} Reading;

/* Prints the errors and returns false if a file does not compile. */
bool reading_parse(Reading *self, Run *run);

#endif
