/* Puts finished code into the file: a member's new body, and declarations around it. */
#ifndef REWRITERS_STRATEGIES_PLACEMENT_H
#define REWRITERS_STRATEGIES_PLACEMENT_H

#include "rewriters/draft/local.h"

/* The start of the line above the function and the comment on it. */
uint32_t member_start(const Member *self);

/* Takes the member's statements out of their braces, so that others can go around them. */
Node *member_take_statements(Member *self);

/* A block for a function's body that begins with the member's types, `declarations`, the
 * member's own, and a blank line. */
Node *member_begin_body(Member *self, const GPtrArray *declarations);
void member_append_own_declarations(Member *self, Node *out);

/* The #error for flags under which the rewrite would be wrong. */
Node *member_flags_error(Member *self);

/* Makes `body` valid C, and puts the #error of each excluded branch in it. */
void member_finish_body(Member *self, Node *body);

void member_replace_body(Member *self, Node *body);

/* File-scope text above or below the function, with a blank line between. */
void member_insert_before(Member *self, const Node *text);
void member_insert_after(Member *self, const Node *text);

/* Likewise below another definition, which ends at `end`. */
void member_insert_at(Member *self, uint32_t end, const Node *text);

/* `head`, and then `body` on a line of its own. */
Node *function_definition(const char *head, Node *body);

/* `opening`, the items and `};`, on one line if they fit. */
Node *braced_list(Member *member, const char *opening, const char *padding, const GPtrArray *items);

/* `enum tag { ... };` with the constants of `labels`. `tag` may be "". */
Node *labels_enumeration(Member *member, const char *tag, const GPtrArray *labels);

/* The attributes that change how the body is compiled, and must go where it goes; or NULL. */
const char *member_own_attributes(const Member *self);

/* `return value;`, or `return;` for NULL, which no later pass redirects. */
Node *final_return(Member *member, const char *value);

/* Lets __func__ in the member's statements give its name inside another function. */
Node *member_keep_function_name(Member *self, Node *statements);

/* `(void)name;`, if the member is static and may have no caller left but for its own cycle. */
void member_append_entry_use(Member *self, Node *out);

/* Declares the functions whose addresses the member now compares, where they are not yet. */
void member_declare_compared(Member *self);

#endif
