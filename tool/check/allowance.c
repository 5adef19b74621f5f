/* A comment that follows code belongs to its own line, and any other to the next line of code. The
 * marker may open any line of a comment, so it can stand in a function's documentation. */
#include "tool/check/allowance.h"

#include "rewriters/model/lexer.h"

#include <string.h>

static const char marker_pattern[] =
    "^[ \\t/*!]*(unrecurse:[ \\t]*allow)\\b[ \\t]*(:?)(.*?)(?:\\*/)?\\z";

typedef struct Reader {
    Arena *arena;
    Allowances *allowances;
    GRegex *marker;
    const Source *source;
} Reader;

/* On one line, without the stars that frame a comment. */
static char *tidy_reason(Arena *arena, const char *text)
{
    GString *reason = arena_string(arena);
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    for (char **word = words; *word; word++)
        if ((*word)[strspn(*word, "*")])
            g_string_append_printf(reason, "%s%s", reason->len ? " " : "", *word);
    return reason->str;
}

static const char *reason_in(const Reader *self, Token comment)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(self->marker, comment.text, comment.span.end - comment.span.begin, 0, 0,
                            &match, NULL))
        return NULL;
    g_autofree char *colon = g_match_info_fetch(match, 2), *text = g_match_info_fetch(match, 3);
    const char *reason = tidy_reason(self->arena, text);
    if (*colon && *reason)
        return reason;
    int offset = 0;
    g_match_info_fetch_pos(match, 1, &offset, NULL);
    g_ptr_array_add(self->allowances->errors,
                    (void *)diagnostic_error(self->arena,
                                             (Place){self->source, comment.span.begin + offset},
                                             "this needs a reason: write 'unrecurse: allow: "
                                             "REASON', and say what limits the depth"));
    return NULL;
}

static void read_source(const Reader *self, GHashTable *reasons)
{
    const Source *source = self->source;
    Lexer lexer = lexer_over(source->text, (Span){0, source->length});
    const char *pending = NULL;
    unsigned code_line = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        unsigned line = source_line(source, token.span.begin);
        if (token.kind == TOKEN_COMMENT) {
            const char *reason = reason_in(self, token);
            pending = reason ? reason : pending;
        } else if (token.kind != TOKEN_DIRECTIVE) {
            code_line = line;
        }
        if (pending && line == code_line) {
            g_hash_table_insert(reasons, GUINT_TO_POINTER(line), (void *)pending);
            pending = NULL;
        }
    }
}

Allowances allowances_read(Arena *arena, const GPtrArray *units)
{
    Allowances self = {arena_map_by_name(arena), arena_list(arena)};
    g_autoptr(GRegex) marker =
        g_regex_new(marker_pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Unit, unit, units) {
        FOR_EACH (Source, source, unit->sources) {
            if (source->is_system || !g_hash_table_add(seen, (void *)source->path) ||
                !strstr(source->text, "unrecurse:"))
                continue;
            GHashTable *reasons = arena_map_by_address(arena);
            g_hash_table_insert(self.files, (void *)source->path, reasons);
            read_source(&(Reader){arena, &self, marker, source}, reasons);
        }
    }
    return self;
}

static const char *reason_between(const Allowances *self, const Source *source, uint32_t begin,
                                  uint32_t end)
{
    GHashTable *reasons = g_hash_table_lookup(self->files, source->path);
    if (!reasons)
        return NULL;
    const char *reason = NULL;
    for (unsigned line = source_line(source, begin); !reason && line <= source_line(source, end);
         line++)
        reason = g_hash_table_lookup(reasons, GUINT_TO_POINTER(line));
    return reason;
}

const char *allowance_of_function(const Allowances *self, const Function *function)
{
    return reason_between(self, function->source, function->span.begin, function->name_offset);
}

const char *allowance_of_call(const Allowances *self, const Call *call)
{
    const Node *whole = call->node;
    while (node_is_expression(whole))
        whole = whole->parent;
    /* Of a loop, only the part with the call counts, and not all that comes before it. */
    uint32_t begin = node_is_loop(whole) ? call->node->span.begin : whole->span.begin;
    uint32_t end = call->node->kind == NODE_CALL ? call->node->span.end - 1 : begin;
    return call->caller->spans_files ? NULL
                                     : reason_between(self, call->caller->source, begin, end);
}
