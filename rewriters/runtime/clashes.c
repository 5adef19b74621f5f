#include "rewriters/runtime/clashes.h"

#include "rewriters/runtime/support.h"

#include <string.h>

#define KEYWORDS                                                                                   \
    "break char const continue defined do double else extern for if int long return short "        \
    "sizeof static struct typedef union unsigned void while define ifdef ifndef elif endif thread"
#define LIBRARY_NAMES                                                                              \
    "size_t malloc free abort fprintf stderr errno pthread_key_t pthread_once_t pthread_once "     \
    "pthread_key_create pthread_setspecific PTHREAD_ONCE_INIT"

typedef struct Clashes {
    Session *session;
    const Function *function;
    Macros *macros;
    GString *includes, *before, *after;
} Clashes;

static bool is_users(const Unit *unit, const char *name)
{
    const Place *place = g_hash_table_lookup(unit->names, name);
    return place && place->source && !place->source->is_system;
}

static bool is_users_macro(const Clashes *self, const char *name)
{
    const Macro *macro = macros_find(self->macros, name);
    if (!macro || name[0] == '_')
        return false;
    const Definition *definition = macro->definitions->len ? macro->definitions->pdata[0] : NULL;
    return !definition || !definition->place.source->is_system;
}

static void append_word(const Clashes *self, GString *out, Token token, const char *code)
{
    Arena *arena = self->session->arena;
    const char *word = token_text(token, arena);
    if (g_ascii_strncasecmp(word, "ur_", 3) == 0) {
        const char *marked = arena_format(arena, "`%s", word + 3);
        support_append_prefixed(out, self->session->prefix, marked, strlen(marked));
        return;
    }
    g_string_append(out, word);
    if (word[0] == '_' || word_is_any(word, KEYWORDS " " LIBRARY_NAMES))
        return;
    /* A field keeps its name where it can, since another file's sections may use it too. */
    if (is_users_macro(self, word) ||
        (is_users(self->function->unit, word) && !strstr(code, arena_format(arena, "->%s", word))))
        g_string_append(out, "_of_unrecurse");
}

static GString *rename_words(Clashes *self, const char *code)
{
    GString *out = arena_string(self->session->arena);
    uint32_t length = (uint32_t)strlen(code), copied = 0;
    Lexer lexer = lexer_over(code, (Span){0, length});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE && g_str_has_prefix(token.text, "#include")) {
            g_string_append_printf(self->includes, "%s\n", token_text(token, self->session->arena));
        } else if (token.kind == TOKEN_DIRECTIVE && !g_str_has_prefix(token.text, "#pragma")) {
            lexer.offset = token.span.begin + 1;
        } else if (token.kind == TOKEN_WORD ||
                   (token.kind == TOKEN_COMMENT && g_str_has_prefix(token.text, "/* UR_"))) {
            if (token.kind == TOKEN_COMMENT)
                token =
                    (Token){TOKEN_WORD, {token.span.begin + 3, token.span.end - 3}, token.text + 3};
            g_string_append_len(out, code + copied, token.span.begin - copied);
            append_word(self, out, token, code);
            copied = token.span.end;
        }
    }
    return g_string_append(out, code + copied);
}

/* Whether the user only declares the library's own function, or replaces it. */
static bool means_library(const Unit *unit, const char *name)
{
    const Place *place = g_hash_table_lookup(unit->names, name);
    Lexer lexer = lexer_over(place->source->text, (Span){place->offset, place->source->length});
    lexer_next_code(&lexer);
    FOR_EACH (const Function, function, unit->functions)
        if (strcmp(function->name, name) == 0)
            return function->symbol->is_external;
    FOR_EACH (const Symbol, global, unit->globals)
        if (strcmp(global->name, name) == 0)
            return false;
    return token_is(lexer_next_code(&lexer), "(") || word_is_any(name, "size_t errno stderr");
}

static void set_macro_aside(Clashes *self, const char *name)
{
    g_string_append_printf(self->before, "#pragma push_macro(\"%s\")\n#undef %s\n", name, name);
    g_string_append_printf(self->after, "#undef %s\n#pragma pop_macro(\"%s\")\n", name, name);
}

/* Even a static object would capture the support code's calls, so it gets another name. */
static void rename_users(Clashes *self, const char *name, GPtrArray *edits)
{
    const Source *source = self->function->source;
    Arena *arena = self->session->arena;
    uint32_t start = lexer_over(source->text, (Span){0, source->length}).offset;
    const char *text = arena_format(
        arena, "#define %s own_%s /* unrecurse's support code needs the library's */%s", name, name,
        text_newline_at(source, 0));
    edits_add(edits, arena, source, (Span){start, start}, text)->rank = RANK_AFTER_FUNCTION;
    set_macro_aside(self, name);
}

static bool is_mentioned(const Clashes *self, const char *name)
{
    FOR_EACH (const Source, source, self->function->unit->sources)
        if (!source->is_system && g_hash_table_contains(session_words(self->session, source), name))
            return true;
    return false;
}

static void avoid_library_name(Clashes *self, const char *name, bool is_macro, GPtrArray *edits)
{
    const Unit *unit = self->function->unit;
    bool is_needed = word_is_any(name, LIBRARY_NAMES);
    if (is_users_macro(self, name)) {
        set_macro_aside(self, name);
    } else if (is_users(unit, name) && is_needed) {
        if (!means_library(unit, name))
            rename_users(self, name, edits);
    } else if (is_users(unit, name)) {
        g_string_append_printf(self->before, "#define %s %sunused_%s\n", name,
                               self->session->prefix, name);
        g_string_append_printf(self->after, "#undef %s\n", name);
    } else if (is_macro && !g_hash_table_contains(unit->macros, name) && is_mentioned(self, name)) {
        g_string_append_printf(self->after, "#undef %s\n", name);
    }
}

static bool has_all_headers(const Clashes *self)
{
    g_auto(GStrv) lines = g_strsplit(self->includes->str, "\n", -1);
    for (char **line = lines; **line; line++) {
        char *name = g_strdelimit(strchr(*line, '<'), "<", '/');
        name[strlen(name) - 1] = '\0';
        bool is_there = false;
        FOR_EACH (const Source, source, self->function->unit->sources)
            is_there |= source->is_system && g_str_has_suffix(source->path, name);
        /* It declares nothing but errno and its values. */
        if (!is_there &&
            !(strcmp(name, "/errno.h") == 0 && !is_users(self->function->unit, "errno") &&
              !g_regex_match_simple("\\b(errno|E[2A-Z]{2,})\\b", self->function->source->text,
                                    G_REGEX_RAW, 0)))
            return false;
    }
    return true;
}

/* The first system header fixes the library's features, so later requests must come early. */
static void repeat_feature_macros(Clashes *self)
{
    const Source *source = self->function->source;
    const Directives *directives = macros_directives(self->macros, source);
    for (guint i = directives_find(directives, self->function->span.begin);
         i < directives->all->len; i++) {
        const Directive *directive = directives->all->pdata[i];
        const char *text = source_text(source, directive->span, self->session->arena);
        if (strcmp(directive->name, "define") == 0 && branch_is_active(directive->branch, NULL) &&
            g_regex_match_simple("define\\s+_\\w+_(SOURCE|BITS)\\b", text, G_REGEX_RAW, 0))
            g_string_append_printf(self->before, "%s\n", text);
    }
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

const char *clashes_avoid(Session *session, const Function *function, const char *code,
                          GPtrArray *edits)
{
    Arena *arena = session->arena;
    Clashes self = {session,
                    function,
                    session_macros(session, function->unit),
                    arena_string(arena),
                    arena_string(arena),
                    arena_string(arena)};
    const GString *renamed = rename_words(&self, code);
    const Unit *library =
        self.includes->len == 0 || has_all_headers(&self)
            ? NULL
            : session->parse_text(session->context, function->unit, self.includes->str);
    repeat_feature_macros(&self);
    GPtrArray *names = arena_list(arena);
    GHashTableIter all;
    void *name, *place;
    if (library)
        for (g_hash_table_iter_init(&all, library->names);
             g_hash_table_iter_next(&all, &name, &place);)
            if (((const Place *)place)->source && *(const char *)name != '_' &&
                !word_is_any(name, LIBRARY_NAMES))
                g_ptr_array_add(names, name);
    Tokens needed = tokens_of(arena, LIBRARY_NAMES);
    for (int i = 0; i < needed.count; i++)
        if (strstr(code, token_text(needed.items[i], arena)))
            g_ptr_array_add(names, token_text(needed.items[i], arena));
    g_ptr_array_sort(names, compare_names);
    FOR_EACH (const char, word, names)
        avoid_library_name(&self, word, library && g_hash_table_contains(library->macros, word),
                           edits);
    return arena_format(arena, "%s%s%s", self.before->str, renamed->str, self.after->str);
}
