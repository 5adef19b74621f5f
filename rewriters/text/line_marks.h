/* #line directives. While text is put together, a mark at the start of a line says which line of
 * the original it stands for; at the end, the marks become as few directives as will do. */
#ifndef REWRITERS_TEXT_LINE_MARKS_H
#define REWRITERS_TEXT_LINE_MARKS_H

#include "rewriters/model/lexer.h"

/* In place of a line, for the support code, which the original does not have. */
enum { LINE_OF_SUPPORT = 0 };

void line_marks_append(GString *out, unsigned line);
bool line_marks_is_mark(Token token);

/* `text` is a rewrite of `original`, whose own #line directives go on holding. */
GString *line_marks_resolve(Arena *arena, const GString *text, const Source *original);

#endif
