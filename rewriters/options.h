/* What a user can ask of a rewrite. All zero gives the defaults. */
#ifndef REWRITERS_OPTIONS_H
#define REWRITERS_OPTIONS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum Style {
    STYLE_FAST,
    STYLE_TEXTBOOK,
    STYLE_LIFTED, /* for lessons: still recursive, with each call a statement of its own */
} Style;

/* In edits, these enclose code that holds the text of an option. They do not reach the file. */
#define OPTION_TEXT_BEGIN "/*\1\3*/"
#define OPTION_TEXT_END "/*\1\4*/"

typedef struct RewriteOptions {
    Style style;
    uint64_t max_depth, max_bytes, capacity;
    GHashTable *overflow_values; /* function name to C expression; may be NULL */
    /* void NAME(const char *function, size_t depth), which must not return. */
    const char *overflow_handler;
    const char *allocate, *release; /* as malloc and free; both or neither */
    /* An expression over the parameters, passed as the first argument of those two. */
    const char *allocator_context;
    bool includes_runtime;
    bool writes_line_directives;
} RewriteOptions;

#endif
