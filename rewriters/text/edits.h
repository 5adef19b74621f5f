/* Changes to a file, as replacements of spans. */
#ifndef REWRITERS_TEXT_EDITS_H
#define REWRITERS_TEXT_EDITS_H

#include "rewriters/model/source.h"

/* Insertions at one offset come out in this order. */
typedef enum EditRank { RANK_AFTER_FUNCTION, RANK_SUPPORT, RANK_ORDINARY } EditRank;

typedef struct Edit {
    const Source *source;
    Span span;
    const char *text;
    EditRank rank;
    const void *owner; /* whoever answers for it */
    Span result;       /* where `text` came to lie; set by edits_apply */
} Edit;

Edit *edits_add(GPtrArray *edits, Arena *arena, const Source *source, Span span, const char *text);

/* Sorts `edits`, all of one file, removes each that overlaps an earlier one, and applies the
 * rest. */
GString *edits_apply(GPtrArray *edits, Arena *arena);

/* Where a byte of the result of applied `edits` came from. New text comes from its edit's start. */
uint32_t edits_offset_before(const GPtrArray *edits, uint32_t offset);

#endif
