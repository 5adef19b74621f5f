/* The calls and flows that an item's tokens show. An expression is read as its last name: a field,
 * a variable or a function, which also stands for its result. Fields are one per name, and
 * in a large project one per name and folder. */
#include "tool/parse/treesitter/survey.h"

#include <string.h>

enum { RESULT = 1000, ANY_FIELD, ANY_FUNCTION };

/* An open bracket. */
typedef struct Level {
    Key target; /* that the values here flow into; 0 if none */
    Key outer_target, callee, operand;
    unsigned argument;
    bool is_call, is_indirect, is_list, calls_back;
} Level;

typedef struct Scan {
    View *view;
    const Item *item;
    GArray *edges;
    Key function, fields;
    GHashTable *locals; /* the set of their names' hashes */
} Scan;

static Key mix(Key left, Key right)
{
    uint64_t product = ((uint64_t)left << 32 | right) * UINT64_C(0x9E3779B97F4A7C15);
    product = (product ^ product >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return (Key)(product >> 32) | 1;
}

static void add(Scan *self, Key from, Key to)
{
    if (from && to)
        g_array_append_vals(self->edges, &(Edge){from, to}, 1);
}

/* Stands for the unknown target of an indirect call, to pass its arguments and result on. */
static Key any_function(const Scan *self)
{
    return mix(ANY_FUNCTION, self->fields);
}

static Key global_key(Scan *self, Token name)
{
    const Item *item = view_lookup(self->view, name)->declaration;
    bool is_private = item && item->is_static && !item->file->includes_code &&
                      g_str_has_suffix(item->file->path, ".c");
    return mix(token_hash(&name), is_private ? item->file->path_hash : 0);
}

static bool selects(const Lexeme *lexeme)
{
    return lexeme->mark == '.' ||
           (!lexeme->mark && lexeme->token.text[0] == '-' && lexeme->token.text[1] == '>');
}

static bool is_declared(const Lexeme *name, const Lexeme *first)
{
    if (!name[1].mark || !strchr("=;,[)", name[1].mark))
        return false;
    const Lexeme *type = name - 1;
    while (type > first && type->mark == '*')
        type--;
    if (type->mark == '(' && type < name - 1 && name[1].mark == ')' && name[2].mark == '(' &&
        type > first)
        return type[-1].mark == '*' || lexeme_is_name(type - 1) || type[-1].class == KEYWORD_TYPE;
    if (!lexeme_is_name(type))
        return type->class >= KEYWORD_TYPE && type->class <= KEYWORD_QUALIFIER &&
               type->class != KEYWORD_TAG;
    return type == name - 1 || type == first || type[-1].class ||
           (type[-1].mark && strchr(";{}", type[-1].mark));
}

static Key name_key(Scan *self, const Lexeme *name, const Lexeme *first, bool is_inside)
{
    Key hash = token_hash(&name->token);
    if (name > first && selects(name - 1))
        return mix(hash, self->fields);
    if (is_inside && name > first && is_declared(name, first) && name[1].mark != '(')
        g_hash_table_add(self->locals, GUINT_TO_POINTER(hash));
    return g_hash_table_contains(self->locals, GUINT_TO_POINTER(hash))
               ? mix(hash, self->function)
               : global_key(self, name->token);
}

/* Judges a declared name by the token on each side. Pointers to objects are common, and are not
 * followed through indirect calls. */
static bool may_hold_function(Scan *self, const Lexeme *name, const Lexeme *first)
{
    const Lexeme *type = name - 1;
    while (type > first && type->mark == '*')
        type--;
    if (type->mark == '(')
        return type < name - 1;
    const Item *item =
        lexeme_is_name(type) ? view_lookup(self->view, type->token)->declaration : NULL;
    return item && item->is_typedef &&
           memchr(item->file->text + item->span.begin, '(', item->span.end - item->span.begin);
}

/* Declares the parameters, each of which holds the argument at its position. */
static void read_parameters(Scan *self, const GArray *lexemes, guint open)
{
    guint close = lexemes_closer(lexemes, open), position = 0;
    int depth = 0;
    bool is_named = false;
    for (guint i = open + 1; i < close; i++) {
        const Lexeme *lexeme = LEXEME(lexemes, i);
        depth += (lexeme->mark == '(') - (lexeme->mark == ')');
        if (depth == 0 && lexeme->mark == ',') {
            position++;
            is_named = false;
        } else if (!is_named && lexeme_is_name(lexeme) && lexeme[1].mark &&
                   strchr(",)[(", lexeme[1].mark) &&
                   !(lexeme[1].mark == '(' && lexeme[2].mark == '*')) {
            Key hash = token_hash(&lexeme->token);
            g_hash_table_add(self->locals, GUINT_TO_POINTER(hash));
            add(self, mix(hash, self->function), mix(self->function, position));
            if (may_hold_function(self, lexeme, LEXEME(lexemes, 0))) {
                add(self, mix(hash, self->function), mix(any_function(self), position));
                add(self, mix(mix(self->function, position), RESULT), mix(hash, self->function));
            }
            is_named = true;
        }
    }
}

/* Whether a value that `next` follows goes on whole, and not into arithmetic or a selection. */
static bool passes_on(const Lexeme *next)
{
    return next->mark && strchr(",;)}:?+", next->mark);
}

static bool names_function(Scan *self, const Lexeme *callee, const Lexeme *first)
{
    if (!lexeme_is_name(callee) || (callee > first && selects(callee - 1)) ||
        g_hash_table_contains(self->locals, GUINT_TO_POINTER(token_hash(&callee->token))))
        return false;
    const Item *item = view_lookup(self->view, callee->token)->declaration;
    return !item || item->kind != ITEM_DECLARATION;
}

/* A function from outside the project that sorts, searches or visits, or a cleanup attribute. */
static bool may_call_back(Token name)
{
    static const char *const parts[] = {"sort",     "search", "lfind",   "walk",     "foreach",
                                        "traverse", "ftw",    "scandir", "tdestroy", "cleanup"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (g_strstr_len(name.text, token_length(name), parts[i]))
            return true;
    return false;
}

static void open_bracket(Scan *self, GArray *levels, const Lexeme *bracket, const Lexeme *first)
{
    Level *outer = &g_array_index(levels, Level, levels->len - 1);
    Level level = {.target = outer->target, .outer_target = outer->target};
    level.is_list = outer->target && (bracket->mark == '{' || outer->is_list);
    if (bracket->mark == '[') {
        level.target = level.outer_target = 0;
    } else if (bracket->mark == '(' && bracket > first && outer->operand &&
               (bracket[-1].mark == ')' || bracket[-1].mark == ']' ||
                lexeme_is_name(bracket - 1))) {
        add(self, self->function, outer->operand);
        level.is_indirect = !names_function(self, bracket - 1, first);
        if (level.is_indirect) {
            add(self, outer->operand, mix(ANY_FIELD, self->fields));
            add(self, mix(outer->operand, RESULT), mix(any_function(self), RESULT));
        }
        level.is_list = false;
        level.calls_back = !level.is_indirect &&
                           !view_lookup(self->view, bracket[-1].token)->declaration &&
                           may_call_back(bracket[-1].token);
        /* After a parenthesis this may be a cast, whose operand goes where the cast goes. */
        level.is_call = bracket[-1].mark != ')';
        level.callee = outer->operand;
        level.outer_target = level.is_call ? 0 : outer->target;
        level.target = level.outer_target;
    }
    g_array_append_val(levels, level);
}

static void flow(Scan *self, const Level *level, Key value)
{
    if (level->calls_back)
        add(self, self->function, value);
    add(self, level->target, value);
    if (level->callee)
        add(self, mix(level->is_indirect ? any_function(self) : level->callee, level->argument),
            value);
}

static void read_tokens(Scan *self, const GArray *lexemes, guint start)
{
    g_autoptr(GArray) levels = g_array_sized_new(false, true, sizeof(Level), 16);
    g_array_set_size(levels, 1);
    const Lexeme *first = LEXEME(lexemes, 0);
    for (guint i = start; i < lexemes->len; i++) {
        const Lexeme *lexeme = first + i;
        Level *level = &g_array_index(levels, Level, levels->len - 1);
        if (lexeme_is_name(lexeme)) {
            const Item *named = lexeme[1].mark == ')' || lexeme[1].mark == '*'
                                    ? view_lookup(self->view, lexeme->token)->declaration
                                    : NULL;
            if (named && named->is_typedef && lexeme > first && lexeme[-1].mark == '(')
                continue;
            level->operand = name_key(self, lexeme, first, self->function != 0);
            if (passes_on(lexeme + 1))
                flow(self, level, level->operand);
            /* A callee may fill in what it is given the address of. */
            if (level->callee && lexeme[-1].mark == '&' && passes_on(lexeme + 1))
                add(self, level->operand, mix(mix(level->callee, level->argument), RESULT));
            /* An element without a designator may set any field. */
            if (level->is_list && level->target == level->outer_target && passes_on(lexeme + 1))
                add(self, mix(ANY_FIELD, self->fields), level->operand);
        } else if (lexeme->mark == '(' || lexeme->mark == '[' || lexeme->mark == '{') {
            open_bracket(self, levels, lexeme, first);
        } else if ((lexeme->mark == ')' || lexeme->mark == ']' || lexeme->mark == '}') &&
                   levels->len > 1) {
            Level closed = *level--;
            levels->len--;
            if (closed.callee && !closed.is_call && passes_on(lexeme + 1))
                flow(self, level, mix(closed.callee, RESULT));
            /* In `(*name)(int) = ...` the last parentheses are a declarator's. */
            if (lexeme->mark == ')' && !(closed.callee && lexeme[1].mark == '='))
                level->operand = closed.is_call ? mix(closed.callee, RESULT) : closed.operand;
            if (passes_on(lexeme + 1) && lexeme->mark != '}' &&
                (closed.is_call || lexeme->mark == ']' || level->callee))
                flow(self, level, level->operand);
        } else if (lexeme->mark == '=') {
            add(self, level->target, level->operand);
            level->target = level->operand;
        } else if (lexeme->mark == ',' || lexeme->mark == ';') {
            level->target = level->outer_target;
            level->argument++;
            level->operand = 0;
        } else if (lexeme->class == KEYWORD_STATEMENT) {
            level->operand = 0;
            level->target = token_is(lexeme->token, "return") ? mix(self->function, RESULT) : 0;
        }
    }
}

Key item_edges(View *view, const Item *item, Key fields, GArray *edges)
{
    g_autoptr(GArray) lexemes = lexemes_expand(view, item->file, item->span, BRANCHES_LIVE);
    g_autoptr(GHashTable) locals = g_hash_table_new(NULL, NULL);
    const Lexeme end[2] = {{.token.text = ""}, {.token.text = ""}};
    g_array_append_vals(lexemes, end, 2);
    lexemes->len -= 2;
    Scan self = {view, item, edges, 0, fields, locals};
    guint start = 0;
    if (item->kind == ITEM_FUNCTION) {
        while (start < lexemes->len &&
               LEXEME(lexemes, start)->origin.begin < item->parameters.begin)
            start++;
        bool is_renamed = start > 0 && lexeme_is_name(LEXEME(lexemes, start - 1)) &&
                          LEXEME(lexemes, start - 1)->spelling == SPELLED_BY_MACRO;
        self.function =
            global_key(&self, is_renamed ? LEXEME(lexemes, start - 1)->token : item->name);
        if (start < lexemes->len)
            read_parameters(&self, lexemes, start);
        if (start > 1 && may_hold_function(&self, LEXEME(lexemes, start - 1), LEXEME(lexemes, 0)))
            add(&self, mix(any_function(&self), RESULT), mix(self.function, RESULT));
        while (start < lexemes->len && LEXEME(lexemes, start)->mark != '{')
            start++;
    }
    /* What a macro defines is not looked into here. An edge to itself has it parsed. */
    const Item *macro = item->name.text ? view_lookup(view, item->name)->macro : NULL;
    bool is_generated =
        item->kind != ITEM_FUNCTION || (macro && macro->parameters.end > macro->parameters.begin);
    for (guint i = 1; is_generated && i < lexemes->len && LEXEME(lexemes, i)->mark != '='; i++) {
        if (LEXEME(lexemes, i)->mark == '{' && LEXEME(lexemes, i - 1)->mark == ')') {
            self.function = mix(item->file->path_hash, item->span.begin);
            add(&self, self.function, self.function);
            break;
        }
    }
    read_tokens(&self, lexemes, start);
    return self.function;
}
