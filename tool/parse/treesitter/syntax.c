/* The only file that calls tree-sitter. Its time goes by the byte, so every name is shown to it as
 * "x" and every literal as the shortest of its kind. A phrase that it has read before is shown as
 * ";" or "(0)", and the known tree takes that place; if anything is amiss, it is given the whole.
 */
#include "tool/parse/treesitter/syntax.h"

#include "tool/parse/input.h"
#include "tool/parse/treesitter/phrases.h"

#include <string.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_c(void);

struct Grammar {
    TSParser *parser;
    SyntaxKind *kinds; /* by TSSymbol */
    Field *fields;     /* by TSFieldId */
    uint32_t kind_count;
    Phrasebook *phrases;
};

/* The place of `name` in `names`, from 1; 0 if it is not there. */
static unsigned find_name(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++)
        if (g_ascii_toupper(name[0]) == names[i][0] && g_ascii_strcasecmp(names[i], name) == 0)
            return (unsigned)i + 1;
    return 0;
}

Grammar *grammar_new(Arena *arena, Phrasebook *phrases)
{
#define QUOTED(name) #name,
    static const char *const kinds[] = {"ERROR", SYNTAX_KINDS(QUOTED)};
    static const char *const fields[] = {SYNTAX_FIELDS(QUOTED)};
    const TSLanguage *language = tree_sitter_c();
    Grammar *self = ARENA_NEW(arena, Grammar, 1);
    self->phrases = phrases;
    self->parser = arena_adopt(arena, ts_parser_new(), (GDestroyNotify)ts_parser_delete);
    if (!ts_parser_set_language(self->parser, language))
        g_error("the tree-sitter library does not take this version of the C grammar");
    ts_parser_set_timeout_micros(self->parser, (uint64_t)INPUT_MAX_SECONDS * G_USEC_PER_SEC);

    self->kind_count = ts_language_symbol_count(language);
    self->kinds = ARENA_NEW(arena, SyntaxKind, self->kind_count);
    for (uint32_t i = 0; i < self->kind_count; i++) {
        const char *name = ts_language_symbol_name(language, (TSSymbol)i);
        if (ts_language_symbol_type(language, (TSSymbol)i) == TSSymbolTypeRegular)
            self->kinds[i] =
                find_name(kinds, G_N_ELEMENTS(kinds),
                          g_str_has_prefix(name, "abstract_") ? strchr(name, '_') + 1 : name);
    }
    self->fields = ARENA_NEW(arena, Field, ts_language_field_count(language) + 1);
    for (uint32_t i = 1; i <= ts_language_field_count(language); i++)
        self->fields[i] = find_name(fields, G_N_ELEMENTS(fields),
                                    ts_language_field_name_for_id(language, (TSFieldId)i));
    return self;
}

Token syntax_shown(const Lexeme *lexeme)
{
    const char *text = lexeme->shown;
    if (!text && lexeme_is_name(lexeme))
        text = "x";
    else if (lexeme->token.kind == TOKEN_NUMBER)
        text = "0";
    else if (lexeme->token.kind == TOKEN_LITERAL)
        text = lexeme->token.text[token_length(lexeme->token) - 1] == '"' ? "\"\"" : "0";
    return text ? (Token){lexeme->token.kind, {0, (uint32_t)strlen(text)}, text} : lexeme->token;
}

static bool needs_space(char last, char next)
{
    if (strchr("(){}[];,\n", last) || strchr("(){}[];,\n", next))
        return false;
    return last == '0' || next == '0' || g_ascii_isalpha(last) == g_ascii_isalpha(next) ||
           next == '"';
}

typedef struct Copier {
    const Grammar *grammar;
    Arena *arena;
    const GArray *lexemes;
    GArray *owners;          /* for each byte of the text, the index of its lexeme */
    const Phrase **phrases;  /* by the index of the first lexeme; NULL where none begins */
    unsigned stand_in_count; /* those in the text that have not got their tree yet */
    GPtrArray *fresh;        /* Syntax: of the phrases that are not known */
    SyntaxTree tree;
} Copier;

static void write_text(Copier *self, GString *text)
{
    for (guint i = 0; i < self->lexemes->len; i++) {
        const Phrase *phrase = self->phrases[i];
        bool is_known = phrase && phrase->known;
        Token shown = !is_known                          ? syntax_shown(LEXEME(self->lexemes, i))
                      : phrase->kind == PHRASE_CONDITION ? (Token){TOKEN_WORD, {0, 3}, "(0)"}
                                                         : (Token){TOKEN_WORD, {0, 1}, ";"};
        if (text->len && needs_space(text->str[text->len - 1], shown.text[0]))
            g_string_append_c(text, ' ');
        for (uint32_t j = 0; j < token_length(shown); j++)
            g_string_append_c(text, shown.text[j]);
        while (self->owners->len < text->len)
            g_array_append_val(self->owners, i);
        if (is_known) {
            self->stand_in_count++;
            i += (guint)(phrase->last - phrase->first);
        }
    }
}

static guint owner_of(const Copier *self, uint32_t offset)
{
    return g_array_index(self->owners, guint, MIN(offset, self->owners->len - 1));
}

static const Lexeme *last_of(const Copier *self, guint owner)
{
    const Phrase *phrase = self->phrases[owner];
    return phrase && phrase->known ? phrase->last : LEXEME(self->lexemes, owner);
}

static bool is_whole_phrase(const Phrase *phrase, const Syntax *syntax)
{
    if (!phrase || syntax->last != phrase->last)
        return false;
    if (phrase->kind == PHRASE_CONDITION)
        return syntax->kind == SYNTAX_PARENTHESIZED_EXPRESSION;
    return syntax->kind == SYNTAX_EXPRESSION_STATEMENT || syntax->kind == SYNTAX_DECLARATION ||
           syntax->kind == SYNTAX_RETURN_STATEMENT || syntax->kind == SYNTAX_GOTO_STATEMENT;
}

/* unrecurse: allow: stops at NODE_MAX_DEPTH */
static Syntax *copy(Copier *self, TSTreeCursor *cursor, TSNode node, unsigned depth)
{
    Syntax *syntax = ARENA_NEW(self->arena, Syntax, 1);
    TSSymbol symbol = ts_node_symbol(node);
    syntax->kind = symbol < self->grammar->kind_count ? self->grammar->kinds[symbol] : SYNTAX_ERROR;
    uint32_t begin = ts_node_start_byte(node), end = MAX(ts_node_end_byte(node), begin + 1);
    syntax->first = LEXEME(self->lexemes, owner_of(self, begin));
    syntax->last = last_of(self, owner_of(self, end - 1));
    const Phrase *phrase = self->phrases[owner_of(self, begin)];
    if (is_whole_phrase(phrase, syntax) && !phrase->known) {
        g_ptr_array_add(self->fresh, syntax);
    } else if (is_whole_phrase(phrase, syntax) && depth + 2 * PHRASE_MAX_LEXEMES < NODE_MAX_DEPTH) {
        self->stand_in_count--;
        return phrasebook_recall(self->grammar->phrases, self->arena, phrase);
    }
    /* Where a keyword cannot stand, tree-sitter takes it for a name. */
    if (syntax->kind >= SYNTAX_IDENTIFIER && syntax->kind <= SYNTAX_FIELD_IDENTIFIER &&
        syntax->first->class != KEYWORD_NONE && syntax->first->class != KEYWORD_TYPEOF)
        self->tree.has_error = true;
    self->tree.is_too_deep |= depth >= NODE_MAX_DEPTH;
    if (self->tree.is_too_deep || ts_node_named_child_count(node) == 0 ||
        !ts_tree_cursor_goto_first_child(cursor))
        return syntax;
    Syntax **link = &syntax->child;
    do {
        TSNode child = ts_tree_cursor_current_node(cursor);
        if (!ts_node_is_named(child) || ts_node_is_missing(child))
            continue;
        Field field = self->grammar->fields[ts_tree_cursor_current_field_id(cursor)];
        *link = copy(self, cursor, child, depth + 1);
        (*link)->field = field;
        link = &(*link)->next;
    } while (ts_tree_cursor_goto_next_sibling(cursor));
    ts_tree_cursor_goto_parent(cursor);
    return syntax;
}

/* `phrases` may be NULL. Returns false if their stand-ins may have made a difference. */
static bool parse(Grammar *grammar, Arena *arena, const GArray *lexemes, const GArray *phrases,
                  SyntaxTree *result)
{
    g_autoptr(GString) text = g_string_sized_new((gsize)lexemes->len * 2);
    g_autoptr(GArray) owners = g_array_sized_new(false, false, sizeof(guint), lexemes->len * 2);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    g_autofree const Phrase **starts = g_new0(const Phrase *, lexemes->len);
    for (guint i = 0; phrases && i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        starts[phrase->first - LEXEME(lexemes, 0)] = phrase;
    }
    Copier copier = {grammar, arena, lexemes, owners, starts, 0, fresh, {0}};
    write_text(&copier, text);
    bool has_stand_ins = copier.stand_in_count > 0;
    TSTree *tree = ts_parser_parse_string(grammar->parser, NULL, text->str, (uint32_t)text->len);
    if (!tree) {
        ts_parser_reset(grammar->parser);
        *result = (SyntaxTree){.has_error = true, .is_too_slow = true};
        return true;
    }
    TSNode root = ts_tree_root_node(tree);
    copier.tree.has_error = ts_node_has_error(root);
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    const Syntax *copied = copy(&copier, &cursor, root, 0);
    copier.tree.root = copier.tree.is_too_deep ? NULL : copied;
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
    *result = copier.tree;
    if (result->has_error || result->is_too_deep || copier.stand_in_count)
        return !has_stand_ins;
    FOR_EACH (const Syntax, syntax, fresh)
        phrasebook_learn(grammar->phrases, starts[syntax->first - LEXEME(lexemes, 0)], syntax);
    return true;
}

SyntaxTree syntax_parse(Grammar *grammar, Arena *arena, const GArray *lexemes)
{
    SyntaxTree tree = {0};
    if (lexemes->len == 0)
        return tree;
    Phrasebook *book = grammar->phrases;
    const GArray *parts = book ? phrasebook_find(book, arena, lexemes) : NULL;
    Phrase whole = parts && !parts->len ? phrasebook_whole(book, arena, lexemes) : (Phrase){0};
    if (whole.known)
        return (SyntaxTree){.root = phrasebook_recall(book, arena, &whole)};
    if (!parse(grammar, arena, lexemes, parts, &tree))
        parse(grammar, arena, lexemes, NULL, &tree);
    if (whole.spelling && tree.root && !tree.has_error)
        phrasebook_learn(book, &whole, tree.root);
    return tree;
}

const Syntax *syntax_field(const Syntax *self, Field field)
{
    FOR_EACH_SYNTAX (part, self)
        if (part->field == field)
            return part;
    return NULL;
}
