/* Reading a file with tree-sitter, in whole or in part. */
#ifndef TOOL_PARSE_TREESITTER_FILE_H
#define TOOL_PARSE_TREESITTER_FILE_H

#include "tool/parse/parse.h"
#include "tool/parse/treesitter/shelf.h"

/* Whether the item may define a function, or a variable with an initializer. */
bool item_may_define(View *view, const Item *item);

/* `wanted` maps a path to a GHashTable, the set of its wanted items' indexes plus one. With NULL,
 * all are wanted. */
Parsed parse_items(Shelf *shelf, const Job *job, GHashTable *wanted);

#endif
