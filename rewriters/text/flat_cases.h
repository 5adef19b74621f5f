/* Lines up the body of a switch whose statements came from blocks at many depths. Only the blanks
 * that begin lines change, and the lines of one statement move together. */
#ifndef REWRITERS_TEXT_FLAT_CASES_H
#define REWRITERS_TEXT_FLAT_CASES_H

#include "rewriters/model/source.h"

/* `block` has its braces. Its cases go to `indent`, and its statements one `step` further. */
GString *flat_cases_align(Arena *arena, const char *block, const char *indent, const char *step);

#endif
