/* What a file can see without a compiler: its own outline, and those of the headers that are found
 * beside it or by its -I flags. A shelf keeps each header's outline for all files and threads. */
#ifndef TOOL_PARSE_TREESITTER_SHELF_H
#define TOOL_PARSE_TREESITTER_SHELF_H

#include "tool/parse/treesitter/outline.h"
#include "tool/project/job.h"

typedef struct Shelf Shelf;
typedef struct Phrasebook Phrasebook;

Shelf *shelf_new(Arena *arena);

/* A file in a view. */
typedef struct Seen {
    const Outline *file;
    const struct Seen *includer; /* NULL for the main file */
    uint32_t included_at;
    Source *source; /* for whoever makes a unit of the view */
} Seen;

/* The items that a word may mean; NULL where there is none. */
typedef struct Meaning {
    Token word;
    const Item *macro, *declaration, *tag;
} Meaning;

typedef struct View {
    Arena *arena;
    GPtrArray *files; /* Seen, the main one first */
    GHashTable *meanings;
    Phrasebook *phrases; /* the shelf's */
} View;

/* `arena` owns the view. Returns NULL, or why the job's file cannot be read. */
const char *view_open(View *self, Arena *arena, Shelf *shelf, const Job *job);

const Meaning *view_lookup(View *self, Token word);

/* The macro that `word` invokes at `offset` of `file`, or NULL. */
const Item *view_macro(View *self, Token word, const Outline *file, uint32_t offset);

#endif
