/* The state of one instrumenting, and the probes that name variables. */
#ifndef TOOL_EXPLAIN_PROBING_H
#define TOOL_EXPLAIN_PROBING_H

#include "tool/explain/instrument.h"
#include "tool/explain/type_table.h"

typedef struct Prober {
    Arena *arena;
    const Version *version;
    const Cycle *cycle;
    Probing probing;
    TypeTable types;
    GArray *insertions;
    GPtrArray *globals; /* Symbol: the file-scope variables that the cycle names */
    const Function *function;
} Prober;

/* Each of these returns expressions that end in a comma. */

/* Names what can be seen just before `statement`; with the body, what a call begins with. */
const char *see_scope(Prober *self, const Node *statement);

/* Names the fields of `urx_frame`, a new frame of `member`, and where its result will be put. */
const char *see_frame(Prober *self, const Type *frame, const Function *member);

const char *see(Prober *self, const char *role, const char *name, const Type *type,
                const char *object, bool may_be_unset);

/* Whether a local is declared with no value, and still has none after its declaration. */
bool starts_unset(const Symbol *symbol);

/* Whether the original has such a name at file scope, or such a macro. */
bool is_original_name(const Prober *self, const char *name);

void find_globals(Prober *self);

#endif
