/* The functions around the bodies in a task: a member's entry and its resumer, the prototypes of
 * the steps that it calls, and the pairs that put off a call and later start it. */
#ifndef REWRITERS_STRATEGIES_TASK_GLUE_H
#define REWRITERS_STRATEGIES_TASK_GLUE_H

#include "rewriters/draft/local.h"

typedef struct Glue {
    Draft *draft;
    const char *cycle;                                /* the stem of the driver's names */
    const char *resumed, *result, *value, *arguments; /* names of parameters and locals */
    GHashTable *declared; /* what each file has so far, by a description */
    GHashTable *exported; /* the set of members that another file calls */
    size_t first_size;    /* of the task's own storage, in bytes */
} Glue;

Glue glue_new(Draft *draft);

/* The start of the call that replaces `site`, up to its first argument of its own. Declarations
 * that it needs above the caller go to `above`. */
const char *glue_call_start(Glue *self, const Site *site, Node *above);

/* The head of the function that has the member's body. */
const char *glue_step_head(Glue *self, Member *member);

/* The function by which the driver goes on with a paused `member`. */
Node *glue_resumer(Glue *self, Member *member, const char *name);
const char *glue_runner_head(const Glue *self, const char *name);

/* Writes the member's own function as an entry to the task, with `above` before it. */
void glue_write_entry(Glue *self, Member *member, Node *above);

/* A step that only calls the member's own function. */
Node *glue_stand_in(Glue *self, Member *member);

/* For a variadic member: the function that takes `...` and passes its step a va_list. */
Node *glue_variadic_step(Glue *self, Member *member);

#endif
