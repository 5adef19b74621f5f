/* Keeps the support code and the user's names out of each other's way. The user may have taken a
 * name that the support code uses for itself, or one that the C library declares in a header
 * that the user's file does not include. */
#ifndef REWRITERS_RUNTIME_CLASHES_H
#define REWRITERS_RUNTIME_CLASHES_H

#include "rewriters/session.h"
#include "rewriters/text/edits.h"

/* `code` with the session's prefix and safe for `function`'s file. May add to `edits`. */
const char *clashes_avoid(Session *session, const Function *function, const char *code,
                          GPtrArray *edits);

#endif
