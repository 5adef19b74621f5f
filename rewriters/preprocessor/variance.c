/* Reads the project's files as tokens, on both sides of every #if, and skips function bodies.
 * Names are not scoped, so equal fields of two structs count as one, which errs on the safe side.
 */
#include "rewriters/preprocessor/variance.h"

#include <string.h>

/* The first declaration of a name within one #if. */
typedef struct Sighting {
    const Branch *branch;
    const char *type;
} Sighting;

typedef struct Survey {
    Arena *arena;
    Macros *macros;
    const Directives *directives;
    Tokens tokens;
    GHashTable *variances;
    GHashTable *sightings; /* by group and name */
    GPtrArray *typedefs;   /* Tokens: each up to its name */
} Survey;

static void mark(Survey *self, char *name, unsigned variance)
{
    variance |= GPOINTER_TO_UINT(g_hash_table_lookup(self->variances, name));
    g_hash_table_insert(self->variances, name, GUINT_TO_POINTER(variance));
}

static bool is_decoration(Token token)
{
    return token.kind == TOKEN_DIRECTIVE || token_is_any(token, "static extern inline");
}

static const char *type_text(const Survey *self, int first, int name)
{
    GString *text = arena_string(self->arena);
    for (int i = first; i < name; i++) {
        Token token = self->tokens.items[i];
        if (!is_decoration(token))
            g_string_append_len(text, token.text, token.span.end - token.span.begin);
    }
    return g_string_append(text, tokens_is(self->tokens, name + 1, "[") ? "[]" : "")->str;
}

static bool is_varying_type_macro(const Survey *self, int index)
{
    Macro *macro = macros_find_token(self->macros, self->tokens.items[index]);
    const MacroFacts *facts = macro ? macros_facts(self->macros, macro) : NULL;
    return facts && facts->varies &&
           macro_facts_hold(facts, "char short int long float double signed unsigned");
}

static unsigned shape_of(const char *type)
{
    bool is_record =
        (strstr(type, "struct") || strstr(type, "union")) && !g_str_has_suffix(type, "*");
    return (is_record ? VARIANCE_RECORD : 0) | (strchr(type, '[') ? VARIANCE_ARRAY : 0);
}

static void note_declaration(Survey *self, int first, int index, bool is_typedef, bool has_body)
{
    Token token = self->tokens.items[index];
    const Branch *branch = directives_branch_at(self->directives, token.span.begin);
    if (branch && branch->is_dead)
        return;
    char *name = token_text(token, self->arena);
    unsigned retyped = is_typedef ? VARIANCE_TYPEDEF : VARIANCE_RETYPED;
    for (int i = first; i < index; i++)
        if (is_varying_type_macro(self, i))
            mark(self, name, retyped);
    if (is_typedef) {
        Tokens *words = ARENA_NEW(self->arena, Tokens, 1);
        *words = (Tokens){self->tokens.items + first, index + 1 - first};
        g_ptr_array_add(self->typedefs, words);
    }
    const char *type = branch ? type_text(self, first, index) : NULL;
    for (; branch; branch = branch->parent) {
        char *key = arena_format(self->arena, "%p%d%s", (void *)branch->group, has_body, name);
        Sighting *earlier = g_hash_table_lookup(self->sightings, key);
        if (!earlier) {
            *(earlier = ARENA_NEW(self->arena, Sighting, 1)) = (Sighting){branch, type};
            g_hash_table_insert(self->sightings, key, earlier);
        } else if (earlier->branch != branch) {
            unsigned shapes = retyped | shape_of(type) | shape_of(earlier->type);
            mark(self, name,
                 (strcmp(earlier->type, type) != 0 ? shapes : 0) |
                     (has_body ? VARIANCE_REDEFINED : 0));
        }
    }
}

static void survey_source(Survey *self)
{
    Tokens tokens = self->tokens;
    int outer_first = 0, first = 0, depth = 0;
    bool is_typedef = false;
    for (int i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        bool ends_declaration = token.kind == TOKEN_DIRECTIVE && i == first;
        if (token.kind == TOKEN_WORD) {
            is_typedef |= token_is(token, "typedef");
            if (i == first || !tokens_is(tokens, i + 1, "; , = [ ( :"))
                continue;
            bool has_body = tokens_is(tokens, i + 1, "(") &&
                            tokens_is(tokens, tokens_closer(tokens, i + 1) + 1, "{");
            note_declaration(self, first, i, is_typedef && depth == 0, has_body);
        } else if (token_is(token, "{") && !tokens_is(tokens, i - 1, ") =") &&
                   tokens_at(tokens, i - 1).kind != TOKEN_LITERAL) {
            outer_first = depth++ == 0 ? first : outer_first;
            first = i + 1;
        } else if (token_is(token, "}") && depth > 0) {
            first = --depth == 0 ? outer_first : first;
        } else if (token_is(token, "{") && tokens_at(tokens, i - 1).kind == TOKEN_LITERAL) {
            ends_declaration = true; /* extern "C" */
        } else if (token_is_any(token, "{ ( [")) {
            ends_declaration = token_is(token, "{");
            /* Branches of an #if may each open the same bracket. */
            int closer = tokens_closer(tokens, i);
            i = closer < tokens.count ? closer : i;
        } else {
            ends_declaration |= token_is(token, ";");
        }
        if (ends_declaration) {
            first = i + 1;
            is_typedef &= depth > 0;
        }
    }
}

/* A typedef of one that varies varies too. */
static void follow_typedefs(Survey *self)
{
    for (guint known = 0; known != g_hash_table_size(self->variances);) {
        known = g_hash_table_size(self->variances);
        FOR_EACH (const Tokens, words, self->typedefs) {
            if (words->count < 2 || tokens_is(*words, words->count - 2, "} *"))
                continue;
            const char *base = token_text(words->items[words->count - 2], self->arena);
            unsigned variance = GPOINTER_TO_UINT(g_hash_table_lookup(self->variances, base));
            if (variance & VARIANCE_TYPEDEF)
                mark(self, token_text(words->items[words->count - 1], self->arena), variance);
        }
    }
}

GHashTable *variance_read(Arena *arena, const Unit *unit, Macros *macros)
{
    Survey self = {arena, macros, .variances = arena_map_by_name(arena),
                   .sightings = arena_map_by_name(arena), .typedefs = arena_list(arena)};
    FOR_EACH (const Source, source, unit->sources) {
        if (source->is_system)
            continue;
        self.directives = macros_directives(macros, source);
        self.tokens = tokens_read(arena, source->text, (Span){0, source->length});
        survey_source(&self);
    }
    follow_typedefs(&self);
    return self.variances;
}
