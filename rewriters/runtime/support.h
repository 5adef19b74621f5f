/* Puts the support code of unrecurse.h into the files that use it: one block per file, just
 * before its first use, with only the sections that are needed. */
#ifndef REWRITERS_RUNTIME_SUPPORT_H
#define REWRITERS_RUNTIME_SUPPORT_H

#include "rewriters/session.h"
#include "rewriters/text/edits.h"

/* A function that was rewritten. */
typedef struct SupportUse {
    const Function *function;
    uint32_t offset; /* above it and all that was added for it */
    bool includes_runtime;
} SupportUse;

const char *support_choose_prefix(Session *session);

/* Appends text in which "`name" stands for a name of the support code. */
void support_append_prefixed(GString *out, const char *prefix, const char *text, size_t length);

/* Adds the block to `edits`, which are all those of one file, as are `uses` (SupportUse). With
 * `may_include` false it is written out even where an #include was asked for. */
void support_add(Session *session, const GPtrArray *uses, GPtrArray *edits, bool may_include);

#endif
