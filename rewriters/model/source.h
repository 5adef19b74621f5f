/* One file as a parser saw it. Offsets count raw bytes, whatever the encoding or line ending. */
#ifndef REWRITERS_MODEL_SOURCE_H
#define REWRITERS_MODEL_SOURCE_H

#include "rewriters/model/arena.h"

#include <stdint.h>

typedef struct Span {
    uint32_t begin, end;
} Span;

typedef struct Source Source;

typedef struct Place {
    const Source *source; /* NULL when there is no place */
    uint32_t offset;
} Place;

/* An outermost macro invocation. Its span takes in any "(...)" that follows an alias of a
 * function-like macro. */
typedef struct Invocation {
    Span span;
    Place definition; /* of the name in the #define; none for built-in and -D macros */
} Invocation;

struct Source {
    const char *path; /* absolute, symbolic links resolved */
    const char *text; /* NUL-terminated */
    uint32_t length;
    bool is_system;
    Place included_at;   /* the first #include that reaches it; none for the main file */
    GArray *invocations; /* Invocation, sorted; empty for system headers */
    GArray *skipped;     /* Span, sorted: what #if left out, with its directives */
    GArray *line_starts; /* uint32_t, filled on first use */
};

/* Copies `path` and `text`. */
Source *source_new(Arena *arena, const char *path, const char *text, size_t length);

/* Lines and columns count from 1; columns count bytes. */
unsigned source_line(const Source *self, uint32_t offset);
unsigned source_column(const Source *self, uint32_t offset);

/* The line that holds `offset`, without its line ending. */
Span source_line_span(const Source *self, uint32_t offset);

char *source_text(const Source *self, Span span, Arena *arena);

/* The invocation that covers `offset`, or NULL. */
const Invocation *source_invocation_at(const Source *self, uint32_t offset);

/* The length of the UTF-8 byte order mark that opens `text`, or 0. */
uint32_t text_mark_length(const char *text);

static inline bool span_holds(Span self, uint32_t offset)
{
    return self.begin <= offset && offset < self.end;
}

static inline bool span_covers(Span self, Span inner)
{
    return self.begin <= inner.begin && inner.end <= self.end;
}

#endif
