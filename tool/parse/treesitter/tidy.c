/* Respells tokens so that the grammar reads them as a compiler would. GNU syntax that it lacks gets
 * a stand-in, which the reader sees through. Macros that no known header defines are recognised
 * by their position: annotations, loops, statements without a ';' and types as arguments. */
#include "tool/parse/treesitter/lexemes.h"

#include <string.h>

typedef struct Tidier {
    const GArray *in;
    GArray *out;
    View *view;
    const char *text;
    Span context;
    GArray *owed; /* guint: the indexes in `in` after which a ')' is due, the nearest last */
    GArray *open; /* bool per open bracket: whether it holds a call's arguments */
    unsigned braces;
    const Lexeme *cleanup;
} Tidier;

static const Lexeme nothing = {.token = {TOKEN_END, {0, 0}, ""}};

static const Lexeme *at(const Tidier *self, guint index)
{
    return index < self->in->len ? LEXEME(self->in, index) : &nothing;
}

static const Lexeme *written(const Tidier *self, guint back)
{
    return back < self->out->len ? LEXEME(self->out, self->out->len - 1 - back) : &nothing;
}

static void put(Tidier *self, const Lexeme *lexeme, const char *shown)
{
    g_array_append_vals(self->out, lexeme, 1);
    LEXEME(self->out, self->out->len - 1)->cleanup = g_steal_pointer(&self->cleanup);
    if (shown)
        LEXEME(self->out, self->out->len - 1)->shown = shown;
}

static void put_made_up(Tidier *self, const char *text, const Lexeme *near)
{
    Lexeme lexeme = lexeme_made_up(text, near);
    put(self, &lexeme, NULL);
}

/* Puts one name in the place of the tokens from `first` to `last`. */
static guint put_collapsed(Tidier *self, guint first, guint last)
{
    Lexeme lexeme = *at(self, first);
    lexeme.origin.end = at(self, last)->origin.end;
    lexeme.class = KEYWORD_TYPEOF;
    put(self, &lexeme, "x");
    return last;
}

static bool has_mark(const Lexeme *lexeme, const char *marks)
{
    return lexeme->mark && strchr(marks, lexeme->mark);
}

static bool ends_operand(const Lexeme *lexeme)
{
    return lexeme_is_name(lexeme) || lexeme->token.kind == TOKEN_NUMBER ||
           lexeme->token.kind == TOKEN_LITERAL || has_mark(lexeme, ")]") ||
           (lexeme->token.kind == TOKEN_PUNCTUATOR && token_is_any(lexeme->token, "++ --"));
}

static bool is_specifier(const Lexeme *lexeme)
{
    return lexeme->class >= KEYWORD_TYPE && lexeme->class <= KEYWORD_TYPEOF;
}

static bool begins_statement(const Tidier *self)
{
    const Lexeme *last = written(self, 0);
    return has_mark(last, ";{}):") || last->token.kind == TOKEN_DIRECTIVE ||
           (last->class == KEYWORD_STATEMENT && token_is_any(last->token, "else do"));
}

/* Whether the code around uses the word as only a value can be used. */
static bool is_used_as_value(const Tidier *self, Token word)
{
    uint32_t length = token_length(word);
    for (uint32_t i = self->context.begin; i + length < self->context.end; i++) {
        const char *here = self->text + i;
        if (*here != *word.text || memcmp(here, word.text, length) != 0 ||
            (i && (g_ascii_isalnum(here[-1]) || strchr("_.>", here[-1]))))
            continue;
        char next = here[length + strspn(here + length, " \t")];
        bool is_declared =
            i > 1 && (here[-1] == '*' || (here[-1] == ' ' && g_ascii_isalnum(here[-2])));
        if (next && (strchr("=,;.[-+<>/%?!(|&", next) || (next == ')' && is_declared)))
            return true;
    }
    return false;
}

static bool is_type_name(const Tidier *self, Token word)
{
    const Item *item = self->view ? view_lookup(self->view, word)->declaration : NULL;
    if (item)
        return item->is_typedef;
    return (token_length(word) > 2 && memcmp(word.text + token_length(word) - 2, "_t", 2) == 0) ||
           !is_used_as_value(self, word);
}

/* "(name)" before a unary operator or a parenthesis is a cast only if the name is a type's. */
static bool put_parenthesized_name(Tidier *self, guint open)
{
    const Lexeme *name = at(self, open + 1), *close = at(self, open + 2),
                 *next = at(self, open + 3);
    const Lexeme *last = written(self, 0);
    bool is_size = last->class == KEYWORD_OPERATOR;
    if (!lexeme_is_name(name) || close->mark != ')' || lexeme_is_name(last) ||
        (last->class && !is_size && !token_is_any(last->token, "return else case")) ||
        !(is_size || has_mark(next, "-+*&(") || token_is_any(next->token, "++ --")))
        return false;
    bool is_type = is_type_name(self, name->token);
    put(self, at(self, open), is_type ? "(" : "( (");
    put(self, name, is_type ? "int" : NULL);
    put(self, close, is_type ? ")" : ") )");
    return true;
}

/* As __user in "char __user *p", or __init in "int __init f". */
static bool is_annotation(const Tidier *self, guint index)
{
    const Lexeme *word = at(self, index), *last = written(self, 0), *next = at(self, index + 1);
    bool is_reserved = word->token.text[0] == '_' && word->token.text[1] == '_';
    if (!is_reserved && !g_ascii_isupper(word->token.text[token_length(word->token) - 1]))
        return false;
    bool follows_type = lexeme_is_name(last) || last->class == KEYWORD_TYPE;
    if (next->token.kind == TOKEN_WORD)
        return follows_type || last->mark == '*' || next->class == KEYWORD_TYPE ||
               next->class == KEYWORD_TAG || next->class == KEYWORD_STORAGE ||
               (last->class != KEYWORD_TAG && lexeme_is_name(next) &&
                (lexeme_is_name(at(self, index + 2)) || at(self, index + 2)->mark == '*'));
    if (next->mark == '*')
        return follows_type;
    const Lexeme *before = written(self, 1);
    return has_mark(next, "=;,)") &&
           (last->mark == ']' ||
            (lexeme_is_name(last) && is_reserved &&
             (lexeme_is_name(before) || before->class == KEYWORD_TYPE || before->mark == '*')));
}

/* "name(...)" where a statement begins and no ';' follows: a loop's head, or a whole statement. */
static void open_macro_statement(Tidier *self, guint index)
{
    guint close = lexemes_closer(self->in, index + 1);
    const Lexeme *next = at(self, close + 1);
    if (next->mark != '{' && next->token.kind != TOKEN_WORD && next->mark != '}')
        return;
    put_made_up(self, "while", at(self, index));
    put_made_up(self, "(", at(self, index));
    g_array_append_val(self->owed, close);
}

/* The last token of the argument at `first` if that is a type, as in va_arg; else 0. */
static guint type_argument_end(const Tidier *self, guint first)
{
    guint last = first;
    while (at(self, last + 1)->token.kind == TOKEN_WORD || at(self, last + 1)->mark == '*')
        last++;
    if (is_specifier(at(self, first)))
        while (has_mark(at(self, last + 1), "(["))
            last = lexemes_closer(self->in, last + 1);
    bool is_type = is_specifier(at(self, first)) ||
                   (lexeme_is_name(at(self, first)) && at(self, last)->mark == '*');
    return is_type && has_mark(at(self, last + 1), ",)") ? last : 0;
}

static void track_brackets(Tidier *self, const Lexeme *lexeme)
{
    if (has_mark(lexeme, "([{")) {
        const Lexeme *before = written(self, 1);
        bool is_call = lexeme->mark == '(' && self->braces && lexeme_is_name(written(self, 0)) &&
                       !lexeme_is_name(before) && !is_specifier(before);
        g_array_append_val(self->open, is_call);
    } else if (has_mark(lexeme, ")]}") && self->open->len) {
        g_array_set_size(self->open, self->open->len - 1);
    }
    self->braces += (lexeme->mark == '{') - (lexeme->mark == '}' && self->braces);
}

static guint put_punctuator(Tidier *self, guint index)
{
    const Lexeme *lexeme = at(self, index), *last = written(self, 0);
    if (lexeme->mark == '(' && put_parenthesized_name(self, index))
        return index + 2;
    if (lexeme->mark == '[' && at(self, index + 1)->mark == '[')
        return lexemes_closer(self->in, index);
    if (lexeme->mark == '}' && last->mark == ':')
        put_made_up(self, ";", last);
    track_brackets(self, lexeme);
    const char *shown = NULL;
    if (!lexeme->mark && !ends_operand(last) && token_is(lexeme->token, "&&"))
        shown = "&";
    else if (!lexeme->mark && ends_operand(last) && token_is(lexeme->token, "..."))
        shown = "||";
    put(self, lexeme, shown);
    return index;
}

/* Returns the index of the last token that it dealt with. */
static guint put_word(Tidier *self, guint index)
{
    const Lexeme *lexeme = at(self, index), *next = at(self, index + 1);
    bool is_argument = self->open->len && g_array_index(self->open, bool, self->open->len - 1) &&
                       has_mark(written(self, 0), "(,");
    guint last = is_argument ? type_argument_end(self, index) : 0;
    if (last)
        return put_collapsed(self, index, last);
    switch (lexeme->class) {
    case KEYWORD_IGNORED:
        return index;
    case KEYWORD_ATTRIBUTE:
        last = next->mark == '(' ? lexemes_closer(self->in, index + 1) : index;
        for (guint i = index; i + 2 < last; i++)
            if (token_is_any(at(self, i)->token, "cleanup __cleanup__"))
                self->cleanup = at(self, i + 2);
        return last;
    case KEYWORD_TYPEOF:
        return next->mark == '(' ? put_collapsed(self, index, lexemes_closer(self->in, index + 1))
                                 : index;
    case KEYWORD_STATEMENT:
        /* In a _Generic, the grammar knows only types. */
        if (written(self, 0)->mark == ',' && token_is(lexeme->token, "default"))
            put(self, lexeme, "int");
        else
            put(self, lexeme,
                next->mark == '*' && token_is(lexeme->token, "goto") ? "return" : NULL);
        return index;
    case KEYWORD_NONE:
        if (self->view && is_annotation(self, index))
            return index;
        if (self->view && self->braces && next->mark == '(' && begins_statement(self))
            open_macro_statement(self, index);
        break;
    default:
        break;
    }
    put(self, lexeme, NULL);
    return index;
}

GArray *lexemes_tidy(const GArray *lexemes, View *view, const char *text, Span context)
{
    g_autoptr(GArray) owed = g_array_new(false, false, sizeof(guint));
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(bool));
    Tidier self = {lexemes, g_array_sized_new(false, false, sizeof(Lexeme), lexemes->len + 8),
                   view,    text,
                   context, owed,
                   open,    0,
                   NULL};
    const Lexeme *dropped = NULL; /* the first of the attributes that begin a statement */
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = at(&self, i);
        guint length = self.out->len;
        if (lexeme->token.kind == TOKEN_WORD)
            i = put_word(&self, i);
        else if (lexeme->token.kind == TOKEN_PUNCTUATOR)
            i = put_punctuator(&self, i);
        else
            put(&self, lexeme, NULL);

        if (self.out->len == length) {
            dropped = !dropped && begins_statement(&self) ? lexeme : dropped;
        } else if (dropped) {
            LEXEME(self.out, length)->origin.begin = dropped->origin.begin;
            dropped = NULL;
        }
        for (; owed->len && g_array_index(owed, guint, owed->len - 1) <= i; owed->len--) {
            put_made_up(&self, ")", at(&self, i));
            const Lexeme *next = at(&self, i + 1);
            if (next->mark == '}' || token_is_any(next->token, "else case default"))
                put_made_up(&self, ";", at(&self, i));
        }
    }
    return self.out;
}
