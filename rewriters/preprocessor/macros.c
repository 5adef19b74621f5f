#include "rewriters/preprocessor/macros.h"

#include <string.h>

struct Macros {
    Arena *arena;
    const Unit *unit;
    GHashTable *directives; /* by Source */
    GHashTable *by_name;
    GString *scratch;
};

static void read_parameters(Definition *self, Arena *arena, Tokens tokens, int closer)
{
    self->parameters = arena_list(arena);
    for (int i = 2; i < closer; i++) {
        if (tokens.items[i].kind == TOKEN_WORD) {
            g_ptr_array_add(self->parameters, token_text(tokens.items[i], arena));
        } else if (tokens_is(tokens, i, "...")) {
            self->is_variadic = true;
            if (tokens.items[i - 1].kind != TOKEN_WORD)
                g_ptr_array_add(self->parameters, "__VA_ARGS__");
        }
    }
}

static Definition *read_definition(Arena *arena, const Source *source, const Directive *directive)
{
    Tokens tokens = tokens_read(arena, source->text, directive->operands);
    if (tokens_at(tokens, 0).kind != TOKEN_WORD)
        return NULL;
    Definition *self = ARENA_NEW(arena, Definition, 1);
    self->name = token_text(tokens.items[0], arena);
    self->place = (Place){source, tokens.items[0].span.begin};
    self->branch = directive->branch;
    int first = 1;
    if (source->text[tokens.items[0].span.end] == '(') {
        int closer = tokens_closer(tokens, 1);
        read_parameters(self, arena, tokens, closer);
        first = MIN(closer + 1, tokens.count);
    }
    self->body = (Tokens){tokens.items + first, tokens.count - first};
    return self;
}

static Macro *add_macro(Macros *self, const char *name)
{
    Macro *macro = g_hash_table_lookup(self->by_name, name);
    if (!macro) {
        macro = ARENA_NEW(self->arena, Macro, 1);
        macro->name = arena_text(self->arena, name, strlen(name));
        macro->definitions = arena_list(self->arena);
        g_hash_table_insert(self->by_name, (void *)macro->name, macro);
    }
    return macro;
}

const Directives *macros_directives(Macros *self, const Source *source)
{
    Directives *directives = g_hash_table_lookup(self->directives, source);
    if (!directives) {
        directives = directives_read(self->arena, source);
        g_hash_table_insert(self->directives, (void *)source, directives);
    }
    return directives;
}

Macros *macros_read(Arena *arena, const Unit *unit)
{
    Macros *self = ARENA_NEW(arena, Macros, 1);
    *self = (Macros){arena, unit, arena_map_by_address(arena), arena_map_by_name(arena),
                     arena_string(arena)};
    FOR_EACH (const Source, source, unit->sources) {
        if (source->is_system)
            continue;
        const Directives *directives = macros_directives(self, source);
        FOR_EACH (const Directive, directive, directives->all) {
            if (strcmp(directive->name, "define") != 0 ||
                (directive->branch && directive->branch->is_dead))
                continue;
            Definition *definition = read_definition(arena, source, directive);
            if (definition)
                g_ptr_array_add(add_macro(self, definition->name)->definitions, definition);
        }
    }
    return self;
}

const Definition *macros_definition_at(Macros *self, Place place)
{
    if (!place.source)
        return NULL;
    const Directives *directives = macros_directives(self, place.source);
    guint next = directives_find(directives, place.offset);
    const Directive *directive = next ? directives->all->pdata[next - 1] : NULL;
    if (!directive || !span_holds(directive->span, place.offset))
        return NULL;
    return read_definition(self->arena, place.source, directive);
}

Macro *macros_find(Macros *self, const char *name)
{
    Macro *macro = g_hash_table_lookup(self->by_name, name);
    if (macro || !g_hash_table_contains(self->unit->macros, name))
        return macro;
    macro = add_macro(self, name);
    const Place *place = g_hash_table_lookup(self->unit->names, name);
    const Definition *definition = place ? macros_definition_at(self, *place) : NULL;
    if (definition)
        g_ptr_array_add(macro->definitions, (void *)definition);
    return macro;
}

Macro *macros_find_token(Macros *self, Token token)
{
    if (token.kind != TOKEN_WORD)
        return NULL;
    g_string_truncate(self->scratch, 0);
    g_string_append_len(self->scratch, token.text, token.span.end - token.span.begin);
    return macros_find(self, self->scratch->str);
}

int definition_parameter(const Definition *self, Token token)
{
    for (guint i = 0; self->parameters && i < self->parameters->len; i++)
        if (token_is(token, self->parameters->pdata[i]))
            return (int)i;
    return -1;
}

static bool is_unary_position(Tokens tokens, int index)
{
    Token before = tokens_at(tokens, index - 1);
    if (token_is(before, ")")) {
        /* It may end a cast, unless what it encloses cannot be a type. */
        int first = index - 2;
        while (tokens_at(tokens, first).kind == TOKEN_WORD || tokens_is(tokens, first, "*"))
            first--;
        return tokens_is(tokens, first, "( ) ]");
    }
    return token_is_any(before, "return else") ||
           (before.kind != TOKEN_WORD && before.kind != TOKEN_NUMBER && !token_is(before, "]"));
}

unsigned usage_of_token(Tokens tokens, int index)
{
    if (tokens_is(tokens, index - 1, ". -> goto struct union enum"))
        return 0;
    int before = index - 1, after = index + 1;
    while (tokens_is(tokens, before, "(") && tokens_is(tokens, after, ")") &&
           tokens_at(tokens, before - 1).kind != TOKEN_WORD) {
        before--;
        after++;
    }
    while (tokens_is(tokens, after, ".") && tokens_at(tokens, after + 1).kind == TOKEN_WORD)
        after += 2;
    if (tokens_is(tokens, after, "-> [ ("))
        return USAGE_READ;
    while (tokens_is(tokens, before, "(") && tokens_at(tokens, before - 1).kind != TOKEN_WORD)
        before--;
    if (tokens_is(tokens, before, "&") && is_unary_position(tokens, before))
        return USAGE_READ | USAGE_WRITE | USAGE_ADDRESS;
    bool is_stored = tokens_is(tokens, after, "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
                     tokens_is(tokens, before, "++ --");
    return is_stored ? USAGE_READ | USAGE_WRITE : USAGE_READ;
}

int declared_name_at(Tokens tokens, int index)
{
    bool starts_loop = tokens_is(tokens, index - 1, "(") && tokens_is(tokens, index - 2, "for");
    if ((index > 0 && !starts_loop && !tokens_is(tokens, index - 1, "; { }")) ||
        tokens_at(tokens, index).kind != TOKEN_WORD ||
        tokens_is(tokens, index, "return goto else do case static extern typedef sizeof"))
        return -1;
    int end = index + 1;
    while (tokens_at(tokens, end).kind == TOKEN_WORD || tokens_is(tokens, end, "*"))
        end++;
    bool ends_in_name = end - 1 > index && tokens.items[end - 1].kind == TOKEN_WORD;
    return ends_in_name && tokens_is(tokens, end, "= ; [ ,") ? end - 1 : -1;
}

static bool declares_outside_braces(const Definition *definition)
{
    Tokens body = definition->body;
    for (int i = 0; i < body.count; i++) {
        int closer = tokens_is(body, i, "{ (") ? tokens_closer(body, i) : body.count;
        bool heads_loop =
            tokens_is(body, i - 1, "for") && tokens_is(body, body.count - 1, ") { else");
        if (closer < body.count && !heads_loop)
            i = closer;
        else if (declared_name_at(body, i) >= 0)
            return true;
    }
    return false;
}

static bool has_bare_comma(Tokens body)
{
    for (int i = 0; i < body.count; i++) {
        if (tokens_is(body, i, "{ ( ["))
            i = tokens_closer(body, i);
        else if (tokens_is(body, i, ","))
            return true;
    }
    return false;
}

static bool same_body(const Definition *self, const Definition *other)
{
    if (self->body.count != other->body.count)
        return false;
    for (int i = 0; i < self->body.count; i++) {
        Token a = self->body.items[i], b = other->body.items[i];
        uint32_t length = a.span.end - a.span.begin;
        if (length != b.span.end - b.span.begin || memcmp(a.text, b.text, length) != 0)
            return false;
    }
    return true;
}

bool macro_has_alternatives(const Macro *self)
{
    FOR_EACH (const Definition, definition, self->definitions) {
        const Definition *first = self->definitions->pdata[0];
        if (definition->place.source == first->place.source &&
            definition->branch != first->branch && !same_body(definition, first))
            return true;
    }
    return false;
}

bool macro_is_hint(const Macro *self)
{
    FOR_EACH (const Definition, definition, self->definitions) {
        if (!definition->parameters || definition->parameters->len != 1)
            return false;
        g_autoptr(GString) form = g_string_new(NULL);
        for (int i = 0; i < definition->body.count; i++) {
            Token token = definition->body.items[i];
            if (definition_parameter(definition, token) == 0)
                g_string_append_c(form, '@');
            else if (!token_is_any(token, "( )"))
                g_string_append_len(form, token.text, token.span.end - token.span.begin);
        }
        if (!g_regex_match_simple("^(__builtin_expect)?(!!@|@|@!=0)(,[01]L?)?$", form->str,
                                  G_REGEX_RAW, 0) ||
            (strchr(form->str, ',') && form->str[0] != '_'))
            return false;
    }
    return self->definitions->len > 0;
}

/* `#ifndef NAME` around a definition invites a -D. */
static bool is_default(const Definition *definition)
{
    const Branch *branch = definition->branch;
    return !definition->place.source->is_system && branch && branch->test &&
           strstr(branch->test, definition->name);
}

static bool is_spelled(Tokens body, int index)
{
    bool swallows_comma = tokens_is(body, index - 1, "##") && tokens_is(body, index - 2, ",");
    return (tokens_is(body, index - 1, "# ## . -> goto struct union enum") && !swallows_comma) ||
           tokens_is(body, index + 1, "##");
}

static void note_definition(Macros *self, MacroFacts *facts, const Definition *definition)
{
    facts->declares |= declares_outside_braces(definition);
    facts->has_list |= has_bare_comma(definition->body);
    facts->runs_code |= definition->parameters || definition->body.count == 0;
    for (int i = 0; i < definition->body.count; i++) {
        Token token = definition->body.items[i];
        facts->runs_code |= token_is_any(token, "; = += -= |= &= ++ -- return goto break continue");
        facts->has_literal |=
            token_is(token, "(") && tokens_at(definition->body, i - 1).kind != TOKEN_WORD &&
            tokens_is(definition->body, tokens_closer(definition->body, i) + 1, "{");
        if (token.kind != TOKEN_WORD)
            continue;
        unsigned usage = usage_of_token(definition->body, i);
        facts->runs_code |= tokens_is(definition->body, i + 1, "(");
        facts->spells_arguments |= token_is(token, "__builtin_offsetof");
        if (definition_parameter(definition, token) >= 0) {
            facts->argument_usage |= usage;
            facts->spells_arguments |= is_spelled(definition->body, i);
            facts->pastes |=
                is_spelled(definition->body, i) && (tokens_is(definition->body, i - 1, "##") ||
                                                    tokens_is(definition->body, i + 1, "##"));
        } else if (usage || tokens_is(definition->body, i - 1, "goto")) {
            char *word = token_text(token, self->arena);
            usage |= GPOINTER_TO_UINT(g_hash_table_lookup(facts->words, word));
            g_hash_table_insert(facts->words, word, GUINT_TO_POINTER(usage));
        }
    }
}

static void queue_used_macros(Macros *self, const Definition *definition, GPtrArray *queue,
                              GHashTable *queued)
{
    for (int i = 0; i < definition->body.count; i++) {
        Token token = definition->body.items[i];
        Macro *used = macros_find_token(self, token);
        if (used && definition_parameter(definition, token) < 0 && g_hash_table_add(queued, used))
            g_ptr_array_add(queue, used);
    }
}

static bool is_assert(const Macro *macro)
{
    return strcmp(macro->name, "assert") == 0;
}

static MacroFacts *new_facts(Arena *arena)
{
    MacroFacts *facts = ARENA_NEW(arena, MacroFacts, 1);
    facts->words = arena_map_by_name(arena);
    return facts;
}

/* Notes all that `queue` reaches. Returns the definitions on the way that are not in force. */
static GPtrArray *note_closure(Macros *self, MacroFacts *facts, GPtrArray *queue,
                               GHashTable *queued)
{
    GPtrArray *inactive = arena_list(self->arena);
    FOR_EACH (Macro, macro, queue) {
        /* Its message may quote a renamed local, which no program depends on. */
        if (is_assert(macro)) {
            facts->varies = facts->runs_code = true;
            continue;
        }
        facts->varies |= macro_has_alternatives(macro);
        FOR_EACH (Definition, definition, macro->definitions) {
            note_definition(self, facts, definition);
            queue_used_macros(self, definition, queue, queued);
            facts->varies |= is_default(definition);
            if (!definition->place.source->is_system && !branch_is_active(definition->branch, NULL))
                g_ptr_array_add(inactive, definition);
        }
    }
    return inactive;
}

static void gather_facts(Macros *self, Macro *macro)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) queued = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(queue, macro);
    g_hash_table_add(queued, macro);
    macro->all = new_facts(self->arena);
    GPtrArray *inactive = note_closure(self, macro->all, queue, queued);

    g_ptr_array_set_size(queue, 0);
    g_hash_table_remove_all(queued);
    macro->unseen = new_facts(self->arena);
    FOR_EACH (Definition, definition, inactive) {
        note_definition(self, macro->unseen, definition);
        queue_used_macros(self, definition, queue, queued);
    }
    note_closure(self, macro->unseen, queue, queued);
    macro->all->varies |= inactive->len > 0;
}

const MacroFacts *macros_facts(Macros *self, Macro *macro)
{
    if (!macro->all)
        gather_facts(self, macro);
    return macro->all;
}

const MacroFacts *macros_unseen_facts(Macros *self, Macro *macro)
{
    macros_facts(self, macro);
    return macro->unseen;
}

bool macro_facts_hold(const MacroFacts *self, const char *words)
{
    GHashTableIter all;
    void *word;
    for (g_hash_table_iter_init(&all, self->words); g_hash_table_iter_next(&all, &word, NULL);)
        if (word_is_any(word, words))
            return true;
    return false;
}

static bool varies_in(Macros *self, const Source *source, Span span, bool must_run)
{
    Lexer lexer = lexer_over(source->text, span);
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        Macro *macro = macros_find_token(self, token);
        const MacroFacts *facts = macro && !is_assert(macro) ? macros_facts(self, macro) : NULL;
        if (facts && facts->varies && (facts->runs_code || !must_run))
            return true;
    }
    return false;
}

bool macros_vary_in(Macros *self, const Source *source, Span span)
{
    return varies_in(self, source, span, true);
}

bool macros_any_varies_in(Macros *self, const Source *source, Span span)
{
    return varies_in(self, source, span, false);
}
