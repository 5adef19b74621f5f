/* The values of options, which read the same on the command line and in the config. */
#ifndef TOOL_CONFIG_VALUE_H
#define TOOL_CONFIG_VALUE_H

#include "tool/report/diagnostic.h"

typedef struct Value {
    const char *name; /* as the user wrote it, such as "--max-depth" or "max-depth" */
    const char *text;
    Place place; /* none on the command line */
} Value;

/* "NAME takes WHAT, not TEXT". */
const Diagnostic *value_mistake(Value self, Arena *arena, const char *what);

/* A positive whole number. */
const Diagnostic *value_count(Value self, Arena *arena, uint64_t *count);

/* A positive number of bytes, with K, M or G (also KB or KiB, and so on) for powers of 1024. */
const Diagnostic *value_size(Value self, Arena *arena, uint64_t *bytes);

const Diagnostic *value_boolean(Value self, Arena *arena, bool *truth);

/* The position of the value among `choices`, which are separated by single spaces. */
const Diagnostic *value_choice(Value self, Arena *arena, const char *choices, unsigned *index);

/* "a b c" as "a, b, c". */
const char *value_list_choices(Arena *arena, const char *choices);

/* `text` without the double quotes around it, if it is one quoted string. */
const char *value_unquote(Arena *arena, const char *text);

/* The items of a list with commas, trimmed and unquoted, without the empty ones. */
GPtrArray *value_split(Arena *arena, const char *text);

#endif
