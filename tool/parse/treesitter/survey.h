/* Decides from tokens alone which items of a project deserve parsing. One graph holds both calls
 * and the flow of values between names, so a cycle through a function pointer is a cycle of that
 * graph. It errs toward edges. Wanted are the items that give a cycle an edge, their callers, and
 * the functions that they call, which may hold their guards. */
#ifndef TOOL_PARSE_TREESITTER_SURVEY_H
#define TOOL_PARSE_TREESITTER_SURVEY_H

#include "tool/parse/load.h"
#include "tool/parse/treesitter/lexemes.h"

/* By the path of each readable job, its wanted items as `parse_items` takes them. Notes in `loaded`
 * what is left out, in detail if it has `omissions`. */
GHashTable *survey_project(Arena *arena, Shelf *shelf, const GPtrArray *jobs, LoadOptions options,
                           Loaded *loaded);

/* A hash of a name and its role. Two names that share one only add edges. */
typedef uint32_t Key;

/* `from` may call, or may hold the value of, `to`. */
typedef struct Edge {
    Key from, to;
} Edge;

/* Appends the item's edges, and gives the key of the function that it defines, or 0. Fields of
 * one name are one field where `fields` is the same. */
Key item_edges(View *view, const Item *item, Key fields, GArray *edges);

#endif
