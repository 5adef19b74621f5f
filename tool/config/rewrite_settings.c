#include "tool/config/rewrite_settings.h"

#include "rewriters/model/lexer.h"
#include "tool/config/value.h"

#include <string.h>

typedef enum Key {
    KEY_ONLY,
    KEY_STYLE,
    KEY_MAX_DEPTH,
    KEY_MAX_BYTES,
    KEY_CAPACITY,
    KEY_OVERFLOW_VALUE,
    KEY_OVERFLOW_HANDLER,
    KEY_ALLOCATOR,
    KEY_ALLOCATOR_CONTEXT,
    KEY_RUNTIME,
    KEY_LINE_DIRECTIVES,
    KEY_COUNT
} Key;

static const struct {
    const char *name, *placeholder, *help;
} keys[KEY_COUNT] = {
    {"only", "all|unbounded", "With 'unbounded', leave the cycles that 'check' finds safe"},
    {"style", "fast|textbook",
     "With 'textbook', write one loop around one switch, with no goto and no shortcuts"},
    {"max-depth", "N", "Allow at most N active calls of a cycle"},
    {"max-bytes", "SIZE",
     "Cap a heap stack at SIZE, such as 64K, 8M or 1G (default: 1 GB, or 250 MB on 32-bit "
     "targets)"},
    {"capacity", "N", "Use a fixed array of N frames, and no heap"},
    {"overflow-value", "FUNCTION=EXPR",
     "A call of FUNCTION that would pass a limit yields EXPR instead; may be repeated"},
    {"overflow-handler", "NAME",
     "At a limit, call void NAME(const char *function, size_t depth), which must not return"},
    {"allocator", "ALLOC,FREE", "Use these two instead of malloc and free"},
    {"allocator-context", "EXPR",
     "Pass the pointer EXPR, which may name parameters, as the allocator's first argument"},
    {"runtime", "inline|include",
     "With 'include', use <unrecurse.h> instead of putting the support code in each file"},
    {"line-directives", NULL, "Add #line, so that errors and debuggers point at the original"},
};

/* What one origin says. A value with no text is not set. */
typedef struct Layer {
    Value values[KEY_COUNT];
    GHashTable *overflow_values; /* a function's name to its expression */
} Layer;

struct RewriteSettings {
    Arena *arena;
    char **given[KEY_COUNT]; /* filled by GOption */
    gboolean has_line_directives;
    Layer command_line, general;
    GHashTable *functions; /* a name to its Layer */
};

RewriteSettings *rewrite_settings_new(Arena *arena)
{
    RewriteSettings *self = ARENA_NEW(arena, RewriteSettings, 1);
    self->arena = arena;
    self->command_line.overflow_values = arena_map_by_name(arena);
    self->general.overflow_values = arena_map_by_name(arena);
    self->functions = arena_map_by_name(arena);
    return self;
}

void rewrite_settings_add_options(RewriteSettings *self, GArray *entries)
{
    for (Key key = 0; key < KEY_COUNT; key++) {
        bool is_flag = key == KEY_LINE_DIRECTIVES;
        GOptionEntry entry = {.long_name = keys[key].name,
                              .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_STRING_ARRAY,
                              .arg_data = is_flag ? (void *)&self->has_line_directives
                                                  : (void *)&self->given[key],
                              .description = keys[key].help,
                              .arg_description = keys[key].placeholder};
        g_array_append_val(entries, entry);
    }
}

static bool is_identifier(const char *text)
{
    uint32_t length = (uint32_t)strlen(text);
    Lexer lexer = lexer_over(text, (Span){0, length});
    Token token = lexer_next(&lexer);
    return token.kind == TOKEN_WORD && token.span.begin == 0 && token.span.end == length;
}

/* The compiler judges an expression later; this only keeps it from reaching past its place. */
static bool is_expression(const char *text)
{
    Lexer lexer = lexer_over(text, (Span){0, (uint32_t)strlen(text)});
    int depth = 0;
    for (Token token; depth >= 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_COMMENT || token.kind == TOKEN_DIRECTIVE || token_is(token, ";"))
            return false;
        depth += token_is_any(token, "( [ {") - token_is_any(token, ") ] }");
    }
    return depth == 0 && text[strspn(text, " \t")] && !strpbrk(text, "\r\n");
}

static const Diagnostic *expect(bool holds, Value value, Arena *arena, const char *what)
{
    return holds ? NULL : value_mistake(value, arena, what);
}

static const Diagnostic *read_choice(Key key, Value value, Arena *arena, bool *is_second)
{
    unsigned index = 0;
    char *choices = g_strdelimit(arena_format(arena, "%s", keys[key].placeholder), "|", ' ');
    const Diagnostic *error = value_choice(value, arena, choices, &index);
    *is_second = index == 1;
    return error;
}

static const Diagnostic *read_allocator(Value value, Arena *arena, RewriteOptions *options)
{
    GPtrArray *names = value_split(arena, value.text);
    if (names->len != 2 || !is_identifier(names->pdata[0]) || !is_identifier(names->pdata[1]))
        return value_mistake(value, arena, "two names, as in my_malloc,my_free");
    options->allocate = names->pdata[0];
    options->release = names->pdata[1];
    return NULL;
}

static const Diagnostic *apply(Key key, Value value, Arena *arena, CycleSettings *settings)
{
    RewriteOptions *options = &settings->options;
    switch (key) {
    case KEY_ONLY:
        return read_choice(key, value, arena, &settings->is_only_if_unbounded);
    case KEY_STYLE: {
        bool is_textbook;
        const Diagnostic *error = read_choice(key, value, arena, &is_textbook);
        options->style = is_textbook ? STYLE_TEXTBOOK : STYLE_FAST;
        return error;
    }
    case KEY_MAX_DEPTH:
        return value_count(value, arena, &options->max_depth);
    case KEY_MAX_BYTES:
        return value_size(value, arena, &options->max_bytes);
    case KEY_CAPACITY:
        return value_count(value, arena, &options->capacity);
    case KEY_OVERFLOW_HANDLER:
        options->overflow_handler = value.text;
        return expect(is_identifier(value.text), value, arena, "a function's name");
    case KEY_ALLOCATOR:
        return read_allocator(value, arena, options);
    case KEY_ALLOCATOR_CONTEXT:
        options->allocator_context = value.text;
        return expect(is_expression(value.text), value, arena, "one C expression");
    case KEY_RUNTIME:
        return read_choice(key, value, arena, &options->includes_runtime);
    case KEY_LINE_DIRECTIVES:
        return value_boolean(value, arena, &options->writes_line_directives);
    default:
        return NULL;
    }
}

/* `function` is the section's, or NULL when the value must name it. */
static const Diagnostic *set_overflow_value(Layer *self, Value value, const char *function,
                                            Arena *arena)
{
    const char *expression = value.text;
    if (!function) {
        size_t length = strcspn(value.text, "=");
        function = g_strstrip(arena_text(arena, value.text, length));
        if (!value.text[length] || !is_identifier(function))
            return value_mistake(value, arena, "FUNCTION=EXPR, as in parse=NULL");
        expression = g_strstrip(arena_format(arena, "%s", value.text + length + 1));
    }
    g_hash_table_insert(self->overflow_values, (char *)function, (char *)expression);
    return expect(is_expression(expression), value, arena, "one C expression as its value");
}

static const Diagnostic *layer_set(Layer *self, Key key, Value value, const char *function,
                                   Arena *arena)
{
    if (key == KEY_OVERFLOW_VALUE)
        return set_overflow_value(self, value, function, arena);
    self->values[key] = value;
    if (self->values[KEY_CAPACITY].text && self->values[KEY_ALLOCATOR].text)
        return diagnostic_error(arena, value.place, "%s means no heap, so it cannot go with %s",
                                self->values[KEY_CAPACITY].name, self->values[KEY_ALLOCATOR].name);
    return apply(key, value, arena, &(CycleSettings){0});
}

const Diagnostic *rewrite_settings_read_options(RewriteSettings *self)
{
    if (self->has_line_directives)
        self->command_line.values[KEY_LINE_DIRECTIVES].text = "true";
    for (Key key = 0; key < KEY_COUNT; key++) {
        for (char **text = self->given[key]; text && *text; text++) {
            Value value = {arena_format(self->arena, "--%s", keys[key].name), *text, NO_PLACE};
            const Diagnostic *error = layer_set(&self->command_line, key, value, NULL, self->arena);
            if (error)
                return error;
        }
    }
    return NULL;
}

static Layer *layer_of(RewriteSettings *self, const char *function)
{
    Layer *layer = function ? g_hash_table_lookup(self->functions, function) : &self->general;
    if (!layer) {
        layer = ARENA_NEW(self->arena, Layer, 1);
        layer->overflow_values = arena_map_by_name(self->arena);
        g_hash_table_insert(self->functions, (char *)function, layer);
    }
    return layer;
}

static const Diagnostic *read_entry(RewriteSettings *self, const ConfigEntry *entry)
{
    if (entry->subject && !is_identifier(entry->subject))
        return diagnostic_error(self->arena, entry->subject_place, "'%s' is not a function's name",
                                entry->subject);
    g_autoptr(GString) names = g_string_new(NULL);
    Layer *layer = layer_of(self, entry->subject);
    for (Key key = 0; key < KEY_COUNT; key++) {
        g_string_append_printf(names, "%s%s", key ? " " : "", keys[key].name);
        if (strcmp(entry->key, keys[key].name) != 0)
            continue;
        Place earlier = layer->values[key].place;
        if (earlier.source)
            return diagnostic_error(self->arena, entry->key_place, "%s is already set on line %u",
                                    entry->key, source_line(earlier.source, earlier.offset));
        bool is_c = key == KEY_ALLOCATOR_CONTEXT || (key == KEY_OVERFLOW_VALUE && entry->subject);
        Value value = {entry->key, is_c ? entry->literal_value : entry->value, entry->value_place};
        return layer_set(layer, key, value, entry->subject, self->arena);
    }
    return config_expect_key(entry, self->arena, names->str);
}

const Diagnostic *rewrite_settings_read_config(RewriteSettings *self, const Config *config)
{
    FOR_EACH (const ConfigEntry, entry, config->entries) {
        const Diagnostic *error =
            word_is_any(entry->section, "rewrite function") ? read_entry(self, entry) : NULL;
        if (error)
            return error;
    }
    return NULL;
}

GPtrArray *rewrite_settings_named_functions(const RewriteSettings *self)
{
    GPtrArray *names = arena_list(self->arena);
    for (char **text = self->given[KEY_OVERFLOW_VALUE]; text && *text; text++)
        g_ptr_array_add(names, g_strstrip(arena_text(self->arena, *text, strcspn(*text, "="))));
    return names;
}

/* The members of a cycle share one stack, so they must agree. */
static const Diagnostic *choose(const RewriteSettings *self, const GPtrArray *members, Key key,
                                Value *chosen)
{
    *chosen = self->command_line.values[key];
    if (chosen->text)
        return NULL;
    const char *chooser = NULL;
    FOR_EACH (const Function, member, members) {
        const Layer *layer = g_hash_table_lookup(self->functions, member->name);
        if (!layer || !layer->values[key].text)
            continue;
        if (chooser && strcmp(chosen->text, layer->values[key].text) != 0)
            return diagnostic_error(self->arena, layer->values[key].place,
                                    "%s and %s call each other, so they need the same %s", chooser,
                                    member->name, keys[key].name);
        *chosen = layer->values[key];
        chooser = member->name;
    }
    if (!chooser)
        *chosen = self->general.values[key];
    return NULL;
}

static GHashTable *overflow_values_for(const RewriteSettings *self, const GPtrArray *members)
{
    GHashTable *values = arena_map_by_name(self->arena);
    FOR_EACH (const Function, member, members) {
        const Layer *layers[] = {&self->general, g_hash_table_lookup(self->functions, member->name),
                                 &self->command_line};
        for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
            char *value =
                layers[i] ? g_hash_table_lookup(layers[i]->overflow_values, member->name) : NULL;
            if (value)
                g_hash_table_insert(values, (char *)member->name, value);
        }
    }
    return g_hash_table_size(values) ? values : NULL;
}

const Diagnostic *rewrite_settings_for(const RewriteSettings *self, const Cycle *cycle,
                                       CycleSettings *result)
{
    const GPtrArray *members = cycle ? cycle->members : arena_list(self->arena);
    *result = (CycleSettings){.options.overflow_values = overflow_values_for(self, members)};
    Value chosen[KEY_COUNT];
    for (Key key = 0; key < KEY_COUNT; key++) {
        const Diagnostic *error = choose(self, members, key, &chosen[key]);
        if (error)
            return error;
        if (chosen[key].text)
            apply(key, chosen[key], self->arena, result);
    }
    RewriteOptions *options = &result->options;
    if (cycle && options->allocator_context && !options->allocate)
        return diagnostic_error(self->arena, chosen[KEY_ALLOCATOR_CONTEXT].place,
                                "%s needs an allocator that takes it",
                                chosen[KEY_ALLOCATOR_CONTEXT].name);
    if (options->capacity)
        options->allocate = options->release = options->allocator_context = NULL;
    return NULL;
}
