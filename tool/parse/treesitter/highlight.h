/* Syntax highlighting, from tree-sitter's parse of the text as written. */
#ifndef TOOL_PARSE_TREESITTER_HIGHLIGHT_H
#define TOOL_PARSE_TREESITTER_HIGHLIGHT_H

#include "rewriters/model/source.h"

typedef enum HighlightKind {
    HIGHLIGHT_PLAIN,
    HIGHLIGHT_KEYWORD,
    HIGHLIGHT_TYPE,
    HIGHLIGHT_FUNCTION,
    HIGHLIGHT_CONSTANT,
    HIGHLIGHT_STRING,
    HIGHLIGHT_COMMENT,
} HighlightKind;

/* Sets `kinds[offset]` for the bytes of `span` that are not plain. */
void highlight(const Source *source, Span span, HighlightKind *kinds);

const char *highlight_name(HighlightKind kind);

#endif
