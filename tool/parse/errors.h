/* Starting a parser's result, and recording what went wrong in it. */
#ifndef TOOL_PARSE_ERRORS_H
#define TOOL_PARSE_ERRORS_H

#include "tool/parse/parse.h"

/* An empty unit with its own copy of the job's flags. */
Parsed parsed_new(const Job *job);

/* Copies `message`. */
void parsed_add_error(Parsed *self, Place place, const char *message);
void parsed_add_too_deep(Parsed *self, Place place);

void parsed_drop_trees_after_error(Parsed *self);

#endif
