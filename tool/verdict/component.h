/* A strongly connected set of transitions, and the rules that cut cycles out of one. A rule shows
 * that some transitions can be taken only so often on one stack; the rest are judged again. */
#ifndef TOOL_VERDICT_COMPONENT_H
#define TOOL_VERDICT_COMPONENT_H

#include "tool/verdict/analysis.h"
#include "tool/verdict/verdict.h"

typedef struct Component {
    Analysis *analysis;
    Arena *arena;
    GPtrArray *members;     /* Function */
    GPtrArray *transitions; /* Transition */
    GHashTable *incoming;   /* Function to the GPtrArray of its Transition */
} Component;

/* Component: those that `transitions` make among `functions`. */
GPtrArray *components_of(Analysis *analysis, const GPtrArray *functions,
                         const GPtrArray *transitions);

/* Transition: those of `transitions` that lie on a cycle of their own. */
GPtrArray *component_cycles_among(const Component *self, const GPtrArray *transitions);

/* Call: the shortest cycle among `calls` that begins with `first`. */
GPtrArray *path_through(Arena *arena, const GPtrArray *calls, const Call *first);

static inline Interval transition_bound(const Transition *self, Form form)
{
    return facts_bound(&self->state->facts, form);
}

/* One quantity, as each member of a component receives it. */
typedef struct Measure {
    const Component *component;
    GHashTable *forms;        /* Function to Form, over its inputs */
    const Transition *broken; /* does not hand the quantity on; NULL if all do */
} Measure;

/* Follows `form`, over the inputs of `function`, back through the calls that supply it. */
Measure measure_spread(const Component *component, const Function *function, Form form);

/* Its value in the caller and in the callee, both over the caller's inputs. */
Form measure_before(const Measure *self, const Transition *transition);
Form measure_after(const Measure *self, const Transition *transition);

/* Whether `atom`, as `function` sees it, is the same at every level. */
bool component_keeps(const Component *self, const Function *function, const Atom *atom);

/* Whether some call passes a pointer other than one that it was given. */
bool component_walks_data(const Component *self);

/* What a rule has shown. */
typedef struct Cut {
    GPtrArray *left; /* Transition: those that may still repeat; NULL if the rule did not apply */
    VerdictKind kind;
    const char *reason;
    Place guard;
    const char *guard_note;
    bool is_counted;   /* by a counter, whose `limit` may be unknown */
    bool is_restarted; /* by a call within the cycle, so that limits multiply */
    double limit;      /* 0 when unknown */
    GPtrArray *steps;  /* Transition: those that move the counter */
} Cut;

/* A guard that does not do its job. */
typedef struct Lapse {
    Place guard;
    const char *note;
    GPtrArray *path; /* Transition: a cycle that escapes it */
} Lapse;

/* Adds a Lapse to `lapses` for each guard that fails. */
Cut cut_by_counter(const Component *component, GPtrArray *lapses);
Cut cut_by_contradiction(const Component *component);
Cut cut_by_factor(const Component *component);

static inline Place test_place(const Test *self)
{
    return (Place){self->owner->source,
                   self->owner->spans_files ? self->owner->name_offset : self->node->span.begin};
}

#endif
