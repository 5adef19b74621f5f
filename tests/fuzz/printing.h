/* A diagnostic's place is only put to the test when its line and caret are printed. */
#ifndef TESTS_FUZZ_PRINTING_H
#define TESTS_FUZZ_PRINTING_H

#include "tool/report/diagnostic.h"

static inline void print_if_any(Arena *arena, const Diagnostic *diagnostic)
{
    if (!diagnostic)
        return;
    Console console = console_open(stdout, path_names_new(arena));
    console_print(&console, diagnostic);
}

#endif
