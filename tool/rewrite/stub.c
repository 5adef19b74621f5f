#include "tool/parse/parse.h"
__attribute__((weak)) Node *parse_statements(Arena *arena, const Source *source, Span span) { (void)arena; (void)source; (void)span; return NULL; }
