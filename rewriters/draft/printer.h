/* Turns pieces back into text. The user's text is copied, shifted to its new indentation; made
 * pieces follow the function's own layout. A comment in replaced text comes out above it. */
#ifndef REWRITERS_DRAFT_PRINTER_H
#define REWRITERS_DRAFT_PRINTER_H

#include "rewriters/draft/draft.h"

Layout layout_of(const Member *member);

/* `node` as it would stand in a line that begins with `indent`. */
const char *print_piece(const Node *node, const char *indent);

/* A span of the member's text, with its locals' present names. */
const char *print_span(Member *member, Span span);

#endif
