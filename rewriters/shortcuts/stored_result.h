/* `p->next = f(...); return p;` needs no frame: a pointer remembers where the next result goes.
 * The link is then set before the deeper calls run, not after, so this is done only where they
 * cannot tell: `p` is newly allocated and has gone nowhere, or the function calls nothing that
 * could look, and reads links only ahead of the parameters that walk them. */
#ifndef REWRITERS_SHORTCUTS_STORED_RESULT_H
#define REWRITERS_SHORTCUTS_STORED_RESULT_H

#include "rewriters/draft/local.h"

/* After tail calls are found. */
bool member_store_results(Member *self);

#endif
