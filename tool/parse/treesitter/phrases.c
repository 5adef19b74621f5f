/* Phrases are found from tokens alone, which may err. The parser checks each against its tree. */
#include "tool/parse/treesitter/phrases.h"

#include <string.h>

enum { MOST_PHRASES = 1 << 15 };

struct Phrasebook {
    GMutex lock;
    Arena *arena;
    GHashTable *trees;                 /* by spelling */
    Lexeme blanks[PHRASE_MAX_LEXEMES]; /* what those trees point at */
};

typedef struct Finder {
    Phrasebook *book;
    Arena *arena;
    const GArray *lexemes;
    GArray *phrases;
} Finder;

Phrasebook *phrasebook_new(Arena *arena)
{
    Phrasebook *self = ARENA_NEW(arena, Phrasebook, 1);
    self->arena = arena_adopt(arena, arena_new(), (GDestroyNotify)arena_free);
    self->trees = arena_map_by_name(arena);
    return self;
}

/* It has no spelling if it cannot be kept. */
static Phrase spell(Arena *arena, const Lexeme *first, const Lexeme *last, PhraseKind kind)
{
    enum { LONGEST_SPELLING = 4 * PHRASE_MAX_LEXEMES };
    Phrase phrase = {first, last, kind, NULL, NULL};
    if (last - first >= PHRASE_MAX_LEXEMES)
        return phrase;
    char spelling[LONGEST_SPELLING];
    size_t length = 0;
    spelling[length++] = (char)('0' + kind);
    for (const Lexeme *lexeme = first; lexeme <= last; lexeme++) {
        Token shown = syntax_shown(lexeme);
        bool has_parts = lexeme->mark == '{' || lexeme->token.kind == TOKEN_DIRECTIVE;
        if ((has_parts && kind != PHRASE_WHOLE) ||
            length + token_length(shown) >= sizeof spelling || !shown.text[0])
            return phrase;
        for (uint32_t i = 0; i < token_length(shown); i++)
            spelling[length++] = shown.text[i];
        /* A keyword that is shown as a name is still not one. */
        spelling[length++] = lexeme->class ? '\t' : ' ';
    }
    phrase.spelling = arena_text(arena, spelling, length);
    return phrase;
}

static void look_up(Phrasebook *self, Phrase *phrase)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    phrase->known = g_hash_table_lookup(self->trees, phrase->spelling);
}

Phrase phrasebook_whole(Phrasebook *self, Arena *arena, const GArray *lexemes)
{
    Phrase phrase =
        spell(arena, LEXEME(lexemes, 0), LEXEME(lexemes, lexemes->len - 1), PHRASE_WHOLE);
    if (phrase.spelling)
        look_up(self, &phrase);
    return phrase;
}

static void consider(Finder *self, guint first, guint last, PhraseKind kind)
{
    if (last - first < 2)
        return;
    Phrase phrase =
        spell(self->arena, LEXEME(self->lexemes, first), LEXEME(self->lexemes, last), kind);
    if (!phrase.spelling)
        return;
    look_up(self->book, &phrase);
    g_array_append_val(self->phrases, phrase);
}

/* The index of the next `mark` outside brackets, or of the '}' or the last lexeme before that. */
static guint skip_to(const GArray *lexemes, guint at, char mark)
{
    for (; at + 1 < lexemes->len; at++) {
        char own = LEXEME(lexemes, at)->mark;
        if (own == mark || own == '}')
            break;
        if (own == '(' || own == '[' || own == '{')
            at = lexemes_closer(lexemes, at);
    }
    return MIN(at, lexemes->len - 1);
}

/* Reads a statement, or the head of one that holds others. Gives the index of its last lexeme. */
static guint read_start(Finder *self, guint at)
{
    const Lexeme *start = LEXEME(self->lexemes, at);
    if (start->mark == '{' || start->mark == '}' || start->token.kind == TOKEN_DIRECTIVE)
        return at;
    if (token_is(start->token, "case") || start[1].mark == ':')
        return skip_to(self->lexemes, at, ':');
    if (start->class == KEYWORD_STATEMENT && token_is_any(start->token, "else do"))
        return at;
    if (start->class == KEYWORD_STATEMENT && start[1].mark == '(' &&
        !token_is(start->token, "return")) {
        guint close = lexemes_closer(self->lexemes, at + 1);
        if (!token_is(start->token, "for"))
            consider(self, at + 1, close, PHRASE_CONDITION);
        return close;
    }
    guint end = skip_to(self->lexemes, at, ';');
    if (LEXEME(self->lexemes, end)->mark == ';')
        consider(self, at, end, PHRASE_STATEMENT);
    return end;
}

GArray *phrasebook_find(Phrasebook *self, Arena *arena, const GArray *lexemes)
{
    Finder finder = {self, arena, lexemes, arena_array(arena, sizeof(Phrase))};
    guint at = 1;
    while (at < lexemes->len && LEXEME(lexemes, at)->mark != '{' &&
           LEXEME(lexemes, at)->mark != '=')
        at++;
    if (at == lexemes->len || LEXEME(lexemes, at)->mark != '{' ||
        LEXEME(lexemes, at - 1)->mark != ')')
        return finder.phrases;
    for (guint end = lexemes_closer(lexemes, at); at < end;)
        at = read_start(&finder, at) + 1;
    return finder.phrases;
}

/* unrecurse: allow: a phrase has at most PHRASE_MAX_LEXEMES tokens to nest */
static Syntax *move_tree(Arena *arena, const Syntax *tree, const Lexeme *from, const Lexeme *to)
{
    Syntax *moved = ARENA_NEW(arena, Syntax, 1), **link = &moved->child;
    *moved = (Syntax){tree->kind, tree->field, to + (tree->first - from), to + (tree->last - from),
                      NULL,       NULL};
    FOR_EACH_SYNTAX (part, tree) {
        *link = move_tree(arena, part, from, to);
        link = &(*link)->next;
    }
    return moved;
}

void phrasebook_learn(Phrasebook *self, const Phrase *phrase, const Syntax *tree)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (g_hash_table_size(self->trees) < MOST_PHRASES &&
        !g_hash_table_contains(self->trees, phrase->spelling))
        g_hash_table_insert(self->trees,
                            arena_text(self->arena, phrase->spelling, strlen(phrase->spelling)),
                            move_tree(self->arena, tree, phrase->first, self->blanks));
}

Syntax *phrasebook_recall(const Phrasebook *self, Arena *arena, const Phrase *phrase)
{
    return move_tree(arena, phrase->known, self->blanks, phrase->first);
}
