/* Frame structs, and the statements that save and restore them. */
#ifndef REWRITERS_STRATEGIES_FRAMES_H
#define REWRITERS_STRATEGIES_FRAMES_H

#include "rewriters/draft/local.h"

/* Gives one field to temporaries of one type that no call saves together. */
void frame_share_fields(Member *member);

/* The fields of a member's frame after `head`, a declaration of `head_size` bytes or NULL, in an
 * order that leaves little padding. Notes the size in Draft.frame_size. NULL if there are none. */
Node *frame_fields(Member *member, const char *head, size_t head_size);

/* The alignment that the member's frame needs, at least 16. */
size_t frame_alignment(const Member *member);

/* `frame->field`. */
const char *frame_field_text(const Member *member, const char *field);

void frame_append_saves(const Site *site, Node *out);
void frame_append_restores(const Site *site, Node *out);

/* Copies the parameters that live in the frame into it. */
void frame_append_parameters(Member *member, Node *out);

/* A string literal that names the call in a traceback. */
const char *site_description(const Site *site);

#endif
