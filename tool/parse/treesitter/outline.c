#include "tool/parse/treesitter/outline.h"

#include "tool/parse/treesitter/keywords.h"

#include <string.h>

/* An open #if. */
typedef struct Branch {
    unsigned braces, parentheses; /* where it began */
    bool was_in_item, is_likely, is_settled, is_skipping;
} Branch;

/* The item being scanned. */
typedef struct Draft {
    Item *item;
    unsigned parentheses;
    Token previous, last_word;
    Token group_name; /* of the open "name(" at the outermost level */
    uint32_t group_begin;
    unsigned group_parentheses;
    bool group_declares, name_declares; /* the group holds parameter declarations */
    unsigned since_tag_keyword;         /* words after "struct", counting from 1 */
    bool is_in_enum, is_in_initializer, has_inner_star;
} Draft;

typedef struct Scanner {
    Outline *outline;
    Lexer lexer;
    GArray *branches;
    unsigned doubt, braces;
    Draft draft;
    Item *old_style; /* the last item that may be the head of an old-style definition */
} Scanner;

guint token_hash(const void *token)
{
    const Token *self = token;
    guint hash = 2166136261U; /* FNV-1a */
    for (uint32_t i = 0; i < token_length(*self); i++)
        hash = (hash ^ (unsigned char)self->text[i]) * 16777619U;
    return hash;
}

static gboolean token_equals(const void *left, const void *right)
{
    const Token *a = left, *b = right;
    return token_length(*a) == token_length(*b) && memcmp(a->text, b->text, token_length(*a)) == 0;
}

GHashTable *arena_map_by_token(Arena *arena)
{
    return arena_adopt(arena, g_hash_table_new(token_hash, token_equals),
                       (GDestroyNotify)g_hash_table_unref);
}

static void add_entry(Scanner *self, Token name, bool is_tag, const Item *item)
{
    const Entry *last = g_hash_table_lookup(self->outline->names, &name);
    if (last && last->item == item && last->is_tag == is_tag)
        return;
    Entry *entry = ARENA_NEW(self->outline->arena, Entry, 1);
    *entry = (Entry){name, is_tag, item, last};
    g_hash_table_add(self->outline->names, entry);
}

static Item *new_item(Scanner *self, ItemKind kind, Span span)
{
    Item *item = ARENA_NEW(self->outline->arena, Item, 1);
    *item = (Item){.kind = kind, .file = self->outline, .span = span, .doubt = self->doubt};
    return item;
}

static void read_define(Scanner *self, Lexer rest)
{
    Token name = lexer_next_code(&rest);
    if (name.kind != TOKEN_WORD)
        return;
    Span parameters = {rest.offset, rest.offset};
    if (rest.text[rest.offset] == '(') {
        while (rest.offset < rest.end && token_mark(lexer_next(&rest)) != ')')
            continue;
        parameters.end = rest.offset;
    }
    Item *macro = new_item(self, ITEM_MACRO, (Span){rest.offset, rest.end});
    macro->name = name;
    macro->parameters = parameters;
    add_entry(self, name, false, macro);
}

static void read_include(Scanner *self, Lexer rest, uint32_t offset)
{
    Token open = lexer_next_code(&rest);
    if (open.kind == TOKEN_END || (open.text[0] != '"' && open.text[0] != '<'))
        return;
    Include include = {
        arena_text(self->outline->arena, open.text + 1, strcspn(open.text + 1, "\">\r\n")), offset,
        open.text[0] == '"'};
    self->outline->includes_code |= !g_str_has_suffix(include.name, ".h");
    g_array_append_val(self->outline->includes, include);
}

static void read_conditional(Scanner *self, Directive directive)
{
    bool is_in_head = self->draft.item && self->braces == 0;
    if (directive.conditional == CONDITIONAL_IF) {
        Branch opened = {self->braces, self->draft.parentheses, is_in_head, true, false, false};
        g_array_append_val(self->branches, opened);
    } else if (self->branches->len == 0) {
        return;
    }
    Branch *branch = &g_array_index(self->branches, Branch, self->branches->len - 1);
    self->doubt -= !branch->is_likely;
    if (directive.conditional == CONDITIONAL_ENDIF) {
        g_array_set_size(self->branches, self->branches->len - 1);
        return;
    }
    branch->is_likely = directive.is_likely && !branch->is_settled;
    branch->is_settled |= branch->is_likely;
    self->doubt += !branch->is_likely;
    /* A branch that leaves something open is not read beside its alternatives. */
    branch->is_skipping |= branch->braces != self->braces ||
                           branch->parentheses != self->draft.parentheses ||
                           (is_in_head && !branch->was_in_item && self->draft.item->name.text);
    if (directive.is_dead || branch->is_skipping)
        directive_skip_branch(&self->lexer);
}

static Token next_token(Scanner *self)
{
    for (;;) {
        Token token = lexer_next_code(&self->lexer);
        if (token.kind != TOKEN_DIRECTIVE)
            return token;
        Directive directive = directive_read(self->lexer.text, token);
        if (directive.conditional)
            read_conditional(self, directive);
        else if (token_is(directive.word, "define"))
            read_define(self, directive.rest);
        else if (token_is(directive.word, "include"))
            read_include(self, directive.rest, token.span.begin);
    }
}

static Token peek(const Scanner *self, unsigned distance)
{
    Lexer lexer = self->lexer;
    Token token = lexer_next_code(&lexer);
    while (--distance)
        token = lexer_next_code(&lexer);
    return token;
}

static void finish(Scanner *self, uint32_t end)
{
    Item *item = self->draft.item;
    item->span.end = end;
    item->index = self->outline->items->len;
    if (item->kind == ITEM_DECLARATION && item->name.text && !item->is_typedef &&
        !item->has_initializer)
        item->kind = ITEM_PROTOTYPE;
    if (item->name.text)
        add_entry(self, item->name, false, item);
    if (item->kind == ITEM_PROTOTYPE && !self->draft.name_declares)
        self->old_style = item;
    g_ptr_array_add(self->outline->items, item);
    self->draft = (Draft){0};
}

static void read_body(Scanner *self, Token open)
{
    Item *item = self->draft.item;
    if (item->span.begin == open.span.begin && self->old_style) {
        item = self->draft.item = self->old_style;
        g_ptr_array_set_size(self->outline->items, (gint)item->index);
    }
    item->kind = item->name.text ? ITEM_FUNCTION : ITEM_DECLARATION;
    item->body = open.span.begin;
    Token token = open;
    for (self->braces = 1; self->braces && token.kind != TOKEN_END;) {
        token = next_token(self);
        self->braces += (token_mark(token) == '{') - (token_mark(token) == '}');
    }
    finish(self, token.span.end);
    self->old_style = NULL;
}

/* The braces of a record, an enumeration or an initializer: only tags and enumerators matter. */
static void read_braces(Scanner *self, Token open)
{
    Draft *draft = &self->draft;
    Token token = open, previous = open, before = open;
    for (self->braces = 1; self->braces && token.kind != TOKEN_END;) {
        before = previous;
        previous = token;
        token = next_token(self);
        char mark = token_mark(token);
        self->braces += (mark == '{') - (mark == '}');
        if (draft->is_in_initializer)
            continue;
        if (mark == '{' && previous.kind == TOKEN_WORD && keyword_class(before) == KEYWORD_TAG)
            add_entry(self, previous, true, draft->item);
        if (token.kind == TOKEN_WORD && draft->is_in_enum && strchr("{,", previous.text[0]))
            add_entry(self, token, false, draft->item);
        draft->is_in_enum = mark != '}' && (draft->is_in_enum || token_is(token, "enum"));
    }
}

static void open_parenthesis(Scanner *self, Token token)
{
    Draft *draft = &self->draft;
    draft->parentheses++;
    if (draft->group_begin || draft->is_in_initializer)
        return;
    /* In (*name)(...) and (name)(...) the first parentheses are part of the declarator. */
    Token first = peek(self, 1);
    if (token_mark(first) == '*' ||
        (keyword_class(first) == KEYWORD_NONE && token_mark(peek(self, 2)) == ')' &&
         token_mark(peek(self, 3)) == '('))
        return;
    draft->group_name = draft->last_word;
    draft->group_begin = token.span.end;
    draft->group_parentheses = draft->parentheses;
    draft->group_declares = false;
}

static void close_parenthesis(Scanner *self, Token token)
{
    Draft *draft = &self->draft;
    Item *item = draft->item;
    bool closes_group = draft->group_begin && draft->group_parentheses == draft->parentheses;
    draft->parentheses -= draft->parentheses > 0;
    if (!closes_group)
        return;
    /* Of several groups, as annotations make them, the last with declarations has the name. */
    if (draft->group_name.text && (draft->group_declares || !draft->name_declares)) {
        item->name = draft->group_name;
        item->parameters = (Span){draft->group_begin - 1, token.span.end};
        draft->name_declares = draft->group_declares;
        draft->since_tag_keyword *= draft->since_tag_keyword == 2;
    }
    draft->group_begin = 0;
    draft->last_word = (Token){0};

    /* A macro invocation on a line of its own needs no ';'. */
    if (item->name.span.begin != item->span.begin || item->parameters.end != token.span.end)
        return;
    Token next = peek(self, 1);
    if (next.kind != TOKEN_PUNCTUATOR &&
        memchr(token.text, '\n', next.span.begin - token.span.begin))
        finish(self, token.span.end);
}

static void read_word(Scanner *self, Token token)
{
    Draft *draft = &self->draft;
    KeywordClass class = keyword_class(token);
    if (draft->group_begin) {
        draft->group_declares |= draft->parentheses == draft->group_parentheses &&
                                 (class != KEYWORD_NONE || draft->previous.kind == TOKEN_WORD);
        return;
    }
    draft->last_word = class == KEYWORD_NONE ? token : (Token){0};
    if (class == KEYWORD_NONE) {
        draft->since_tag_keyword += draft->since_tag_keyword > 0;
    } else if (class == KEYWORD_TAG) {
        draft->since_tag_keyword = 1;
        draft->is_in_enum = token_is(token, "enum");
    } else if (class == KEYWORD_STORAGE) {
        draft->item->is_static |= token_is(token, "static");
        draft->item->is_typedef |= token_is(token, "typedef");
        draft->item->is_extern |= token_is(token, "extern");
    }
}

static void read_brace(Scanner *self, Token token)
{
    Draft *draft = &self->draft;
    bool follows_parameters = draft->item->name.text && draft->since_tag_keyword != 2;
    if (draft->previous.kind == TOKEN_LITERAL && draft->item->is_extern) { /* extern "C" */
        *draft = (Draft){0};
    } else if (draft->is_in_initializer || draft->parentheses || draft->since_tag_keyword == 1 ||
               (draft->since_tag_keyword && !follows_parameters)) {
        if (draft->last_word.text && !draft->is_in_initializer)
            add_entry(self, draft->last_word, true, draft->item);
        read_braces(self, token);
        draft->item->name = draft->last_word = (Token){0};
        draft->since_tag_keyword = 0;
    } else {
        read_body(self, token);
    }
}

static void read_mark(Scanner *self, Token token, char mark)
{
    Draft *draft = &self->draft;
    bool is_outermost = !draft->group_begin && !draft->is_in_initializer;
    if (is_outermost && draft->last_word.text && draft->previous.kind == TOKEN_WORD &&
        strchr(";,=[)", mark))
        add_entry(self, draft->last_word, false, draft->item);
    if (mark == '(') {
        open_parenthesis(self, token);
    } else if (mark == ')') {
        /* (*name)(...) declares a pointer, and no function. */
        if (is_outermost && draft->has_inner_star)
            draft->last_word = (Token){0};
        close_parenthesis(self, token);
    } else if (mark == '{') {
        read_brace(self, token);
    } else if ((mark == ';' && (draft->parentheses == 0 || token.text[1] == '\n')) || mark == '}') {
        finish(self, token.span.end);
    } else if (mark == '*' && draft->group_begin) {
        draft->group_declares |= draft->previous.kind == TOKEN_WORD;
    } else if (mark == '*') {
        draft->has_inner_star |= draft->parentheses > 0;
        draft->since_tag_keyword = 0;
    } else if ((mark == '=' || mark == ',') && draft->parentheses == 0) {
        draft->is_in_initializer = mark == '=';
        draft->item->has_initializer |= mark == '=';
    }
}

Outline *outline_new(const char *path, GBytes *bytes)
{
    Arena *arena = arena_new();
    Outline *outline = ARENA_NEW(arena, Outline, 1);
    *outline = (Outline){
        .arena = arena,
        .path = arena_text(arena, path, strlen(path)),
        .path_hash = g_str_hash(path),
        .bytes = arena_adopt(arena, g_bytes_ref(bytes), (GDestroyNotify)g_bytes_unref),
        .text = g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
        .length = (uint32_t)g_bytes_get_size(bytes),
        .items = arena_list(arena),
        .names = arena_map_by_token(arena),
        .includes = arena_array(arena, sizeof(Include)),
    };
    Scanner self = {.outline = outline,
                    .lexer = lexer_over(outline->text, (Span){0, outline->length}),
                    .branches = arena_array(arena, sizeof(Branch))};
    for (Token token; (token = next_token(&self)).kind != TOKEN_END;) {
        if (!self.draft.item)
            self.draft.item = new_item(&self, ITEM_DECLARATION, token.span);
        if (token.kind == TOKEN_WORD && !self.draft.is_in_initializer)
            read_word(&self, token);
        else if (token_mark(token))
            read_mark(&self, token, token_mark(token));
        self.draft.previous = token;
    }
    if (self.draft.item)
        finish(&self, outline->length);
    return outline;
}

void outline_free(Outline *self)
{
    arena_free(self->arena);
}
