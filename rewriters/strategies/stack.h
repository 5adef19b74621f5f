/* The explicit stack of a function whose calls are jumps: its declarations and its frames. */
#ifndef REWRITERS_STRATEGIES_STACK_H
#define REWRITERS_STRATEGIES_STACK_H

#include "rewriters/draft/local.h"

typedef struct Stack {
    Draft *draft;
    GPtrArray *pushes;  /* Site: the calls that resume */
    const char *resume; /* the frame's field for the resume point; NULL if there is only one */
    bool has_fields;
    bool grows_once; /* every push comes before every pop */
} Stack;

/* After homes are chosen. */
Stack stack_plan(Draft *draft);

/* Adds the frame type, the frame pointer and the stack. The enumeration of the resume points is
 * left to the caller. */
void stack_declare(const Stack *self, GPtrArray *declarations);

/* What must run once, before the first push. */
void stack_append_start(const Stack *self, Node *out);

/* The push, if the caller owns no frame, and the saving of its values. */
void stack_append_push(const Stack *self, const Site *site, Node *out);

/* The restoring of those values, and the passing of `result`, which may be NULL. */
void stack_append_resume(const Site *site, const char *result, Node *out);

#endif
