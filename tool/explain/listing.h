/* A version's functions as rows of highlighted text that is safe to show. */
#ifndef TOOL_EXPLAIN_LISTING_H
#define TOOL_EXPLAIN_LISTING_H

#include "tool/explain/version.h"
#include "tool/parse/treesitter/highlight.h"

typedef struct Fragment {
    const char *text;
    HighlightKind kind;
    int site; /* the innermost recursive call that it is a part of, or -1 */
} Fragment;

typedef struct Row {
    unsigned line;        /* 0 for the gap between two functions */
    unsigned origin;      /* 0 where it stands for no line of the original */
    GPtrArray *fragments; /* Fragment */
} Row;

/* Row. */
GPtrArray *listing_of(Arena *arena, const Version *version, const Cycle *cycle);

/* `text` with each line made harmless. Tabs are kept, as they part a trace's fields. */
const char *harmless_lines(Arena *arena, const char *text, size_t length);

#endif
