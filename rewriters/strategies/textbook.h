/* The textbook style: one `while` around one flat `switch`, and no goto. It is a last pass over
 * the output of another strategy. Each statement that a jump enters is turned into labels and
 * jumps; then each label becomes a case, and each jump names the next one. */
#ifndef REWRITERS_STRATEGIES_TEXTBOOK_H
#define REWRITERS_STRATEGIES_TEXTBOOK_H

#include "rewriters/draft/local.h"

typedef struct Textbook Textbook;

/* The constants of `labels` come first, so that a frame's resume point can be one. */
Textbook *textbook_new(Member *member, const GPtrArray *labels);

/* A label that, as a case, has a comment with `remark` and the line of `offset`, unless that is 0.
 */
Node *textbook_label(Member *member, const char *label, uint32_t offset, const char *remark);

/* A jump to the label whose constant is the value of `point`. */
Node *textbook_jump(const Textbook *self, Member *member, const char *point);

/* The loop for `statements`, which ends on a jump to `done`. */
Node *textbook_flatten(Textbook *self, Node *statements, const char *done, GPtrArray *declarations);

#endif
