/* Messages in a compiler's form: "file:line:col: warning: text [rule]", the source line and a
 * caret. A function that can fail returns its Diagnostic, or NULL; only commands print. */
#ifndef TOOL_REPORT_DIAGNOSTIC_H
#define TOOL_REPORT_DIAGNOSTIC_H

#include "rewriters/model/source.h"
#include "tool/report/paths.h"

#include <stdio.h>

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    Place place;
    const char *message;
    const char *rule; /* may be NULL */
    bool omits_source_line;
} Diagnostic;

#define NO_PLACE ((Place){NULL, 0})

const Diagnostic *diagnostic_error(Arena *arena, Place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

typedef struct Console {
    FILE *stream;
    bool has_colour;
    PathNames *names;
} Console;

/* Colours a terminal, unless NO_COLOR is set or TERM is "dumb". */
Console console_open(FILE *stream, PathNames *names);

void console_print(const Console *self, const Diagnostic *diagnostic);
void console_say(const Console *self, Severity severity, Place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Prints one line with no place or severity. */
void console_line(const Console *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends `length` bytes of a user's text as valid UTF-8 that cannot steer a terminal: control
 * characters, changes of direction and bytes of other encodings become <XX> or <U+XXXX>. */
void append_harmless(GString *out, const char *text, size_t length);

#endif
