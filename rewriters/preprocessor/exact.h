/* Whether a node's span holds that node and nothing else, so that its text can be moved or
 * replaced. An end inside a macro invocation is widened to all of it, and is exact only if no
 * neighbour has a share in that invocation. */
#ifndef REWRITERS_PREPROCESSOR_EXACT_H
#define REWRITERS_PREPROCESSOR_EXACT_H

#include "rewriters/model/node.h"
#include "rewriters/text/tokens.h"

/* The invocation that spoils that end of `node`, or NULL. `tokens` are its function's. */
const Invocation *exact_begin_obstacle(const Source *source, Tokens tokens, const Node *node);
const Invocation *exact_end_obstacle(const Source *source, Tokens tokens, const Node *node);

#endif
