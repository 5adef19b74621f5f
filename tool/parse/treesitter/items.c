/* Parses one item of an outline. Where the grammar fails, it tries again with only the first branch
 * of each #if, and then with a plain head. Whatever remains unread, no call is lost: those that the
 * tokens show and the tree lacks are added as calls that may happen before anything else. */
#include "tool/parse/input.h"
#include "tool/parse/treesitter/builder.h"

#include <string.h>

/* Reading an item looks up names, which reads other items. */
enum { MOST_WAITING_ITEMS = 64 };

typedef struct Attempt {
    GArray *expanded, *lexemes;
    SyntaxTree tree;
} Attempt;

void builder_open(Builder *self, Arena *arena, Arena *scratch, View *view)
{
    *self = (Builder){.arena = arena,
                      .scratch = scratch,
                      .grammar = grammar_new(scratch, view ? view->phrases : NULL),
                      .view = view,
                      .nodes = arena_list(scratch),
                      .names = arena_map_by_token(scratch),
                      .tags = arena_map_by_token(scratch),
                      .fields = arena_map_by_token(scratch),
                      .read = arena_map_by_address(scratch),
                      .local_names = arena_list(scratch),
                      .records = arena_map_by_address(scratch),
                      .values = arena_map_by_address(scratch),
                      .builtins = arena_map_by_name(scratch),
                      .pointers = arena_map_by_address(scratch),
                      .constants = arena_map_by_address(scratch)};
}

Source *builder_source(const Builder *self, const Outline *file)
{
    FOR_EACH (const Seen, seen, self->view->files)
        if (seen->file == file)
            return seen->source;
    return NULL;
}

static GArray *keep(Arena *arena, GArray *array)
{
    return arena_adopt(arena, array, (GDestroyNotify)g_array_unref);
}

static Attempt attempt(Builder *self, Arena *arena, const Item *item, GArray *expanded)
{
    GArray *lexemes = keep(arena, lexemes_tidy(expanded, self->view, item->file->text, item->span));
    /* Whoever looks at the token after a node finds one. */
    g_array_append_val(lexemes, (Lexeme){.token.text = ""});
    lexemes->len--;
    return (Attempt){expanded, lexemes, syntax_parse(self->grammar, arena, lexemes)};
}

static const Syntax *definition_in(SyntaxTree tree)
{
    FOR_EACH_SYNTAX (part, tree.root)
        if (part->kind == SYNTAX_FUNCTION_DEFINITION)
            return part;
    return NULL;
}

static bool has_sound_head(SyntaxTree tree)
{
    const Syntax *declarator = syntax_field(definition_in(tree), FIELD_DECLARATOR);
    while (declarator && declarator->kind != SYNTAX_FUNCTION_DECLARATOR)
        declarator = declarator->kind == SYNTAX_PARENTHESIZED_DECLARATOR
                         ? declarator->child
                         : syntax_field(declarator, FIELD_DECLARATOR);
    return declarator && !tree.has_error;
}

static void append_made_up(GArray *out, const char *words, const Lexeme *near)
{
    for (const char *word = words; word; word = strchr(word + 1, ' ')) {
        Lexeme lexeme = lexeme_made_up(word, near);
        g_array_append_val(out, lexeme);
    }
}

static void append_expanded(Builder *self, GArray *out, const Item *item, Span span,
                            Branches branches)
{
    g_autoptr(GArray) lexemes = lexemes_expand(self->view, item->file, span, branches);
    g_array_append_vals(out, lexemes->data, lexemes->len);
}

typedef enum Plainness { PLAIN_RESULT, PLAIN_PARAMETERS, PLAIN_BODY } Plainness;

/* The function with an unknown result, and without as much more as `plainness` says. */
static GArray *plain_definition(Builder *self, Arena *arena, const Item *item, Plainness plainness,
                                Branches branches)
{
    GArray *out = keep(arena, g_array_new(false, false, sizeof(Lexeme)));
    Lexeme name = lexeme_of(item->name);
    /* TEST(first) { ... } and its like define a different function each time. */
    bool is_invocation = item->name.span.begin == item->span.begin &&
                         !g_ascii_islower(item->name.text[token_length(item->name) - 1]);
    if (is_invocation) {
        Lexer lexer = {item->file->text, item->parameters.begin + 1, item->parameters.end, false};
        const char *text = arena_format(self->scratch, "%s_%s", token_text(item->name, arena),
                                        token_text(lexer_next_code(&lexer), arena));
        name = lexeme_made_up(text, &name);
    }
    append_made_up(out, item->is_static || is_invocation ? "static unknown" : "unknown", &name);
    g_array_append_val(out, name);
    if (plainness == PLAIN_RESULT && !is_invocation) {
        bool is_old_style =
            memchr(item->file->text + item->parameters.end, ';', item->body - item->parameters.end);
        append_expanded(
            self, out, item,
            (Span){item->parameters.begin, is_old_style ? item->body : item->parameters.end},
            BRANCHES_FIRST);
    } else {
        append_made_up(out, "( )", &name);
    }
    if (plainness == PLAIN_BODY)
        append_made_up(out, "{ }", &name);
    else
        append_expanded(self, out, item, (Span){item->body, item->span.end}, branches);
    return out;
}

static bool has_directives(const GArray *lexemes)
{
    for (guint i = 0; i < lexemes->len; i++)
        if (LEXEME(lexemes, i)->token.kind == TOKEN_DIRECTIVE)
            return true;
    return false;
}

static bool is_past_limits(SyntaxTree tree)
{
    return tree.is_too_deep || tree.is_too_slow;
}

/* `best` has errors. A sound head matters most, as parameters carry the guards. */
static Attempt mend_function(Builder *self, Arena *arena, const Item *item, Attempt best)
{
    g_autoptr(GArray) head = lexemes_expand(self->view, item->file,
                                            (Span){item->span.begin, item->body}, BRANCHES_FIRST);
    append_made_up(head, "{ }", LEXEME(best.expanded, 0));
    if (has_sound_head(attempt(self, arena, item, head).tree) &&
        definition_in(best.tree) == best.tree.root->child)
        return best;
    for (Plainness plainness = PLAIN_RESULT; plainness <= PLAIN_BODY; plainness++) {
        GArray *lexemes = plain_definition(self, arena, item, plainness, BRANCHES_FIRST);
        Attempt plain = attempt(self, arena, item, lexemes);
        const Syntax *definition = definition_in(plain.tree);
        if (is_past_limits(plain.tree) ||
            (definition && definition->first == LEXEME(plain.lexemes, 0)))
            return plain;
    }
    return best;
}

static bool is_call_at(const GArray *lexemes, guint index)
{
    const Lexeme *name = LEXEME(lexemes, index);
    return index > 0 && index + 1 < lexemes->len && lexeme_is_name(name) && name[1].mark == '(' &&
           name[-1].mark != '.' && !token_is(name[-1].token, "->");
}

Node *builder_wrap(Builder *self, NodeKind kind, Node *child)
{
    Node *node = builder_absent(self, 0);
    node->kind = kind;
    node->span = child->span;
    node_set_children(node, self->arena, &child, 1);
    return node;
}

static void add_lost_calls(Builder *self, Function *function, const GArray *lexemes)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_NODE (node, function->body)
        if (node->kind == NODE_NAME)
            g_hash_table_add(known, g_strdup_printf("%u %s", node->name_offset, node->name));
    guint mark = self->nodes->len;
    bool is_in_body = false;
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *name = LEXEME(lexemes, i);
        is_in_body |= name->mark == '{';
        if (name->class == KEYWORD_TYPEOF || name->class == KEYWORD_ATTRIBUTE)
            i = name[i + 1 < lexemes->len].mark == '(' ? lexemes_closer(lexemes, i + 1) : i;
        if (!is_in_body || !is_call_at(lexemes, i) ||
            !g_hash_table_add(known,
                              g_strdup_printf("%u %.*s", name->name_offset,
                                              (int)token_length(name->token), name->token.text)))
            continue;
        Node *call = builder_wrap(self, NODE_CALL, builder_name(self, name, true));
        g_ptr_array_add(
            self->nodes,
            builder_wrap(self, NODE_SEQUENCE, builder_wrap(self, NODE_EXPRESSION_STATEMENT, call)));
    }
    if (self->nodes->len == mark)
        return;
    Node *choice = builder_absent(self, function->body->span.begin);
    Node *none = builder_absent(self, function->body->span.begin);
    choice->kind = NODE_ALTERNATIVES;
    choice->span = function->body->span;
    none->kind = NODE_SEQUENCE;
    g_ptr_array_add(self->nodes, none);
    builder_adopt(self, choice, mark);
    g_ptr_array_add(self->nodes, choice);
    FOR_EACH_CHILD (statement, function->body)
        g_ptr_array_add(self->nodes, statement);
    builder_adopt(self, function->body, mark);
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
static Function *read_top_level(Builder *self, const Syntax *parent)
{
    Function *last = NULL;
    FOR_EACH_SYNTAX (part, parent) {
        Function *function = NULL;
        if (part->kind == SYNTAX_FUNCTION_DEFINITION)
            function = builder_function(self, part);
        else if (part->kind == SYNTAX_DECLARATION || part->kind == SYNTAX_TYPE_DEFINITION ||
                 (part->kind >= SYNTAX_STRUCT_SPECIFIER && part->kind <= SYNTAX_ENUM_SPECIFIER))
            builder_declaration(self, part);
        else if (part->kind == SYNTAX_ERROR ||
                 (part->kind >= SYNTAX_PREPROC_IF && part->kind <= SYNTAX_PREPROC_ELSE))
            function = read_top_level(self, part);
        last = last ? last : function;
    }
    return last;
}

static void report_limit(Builder *self, const Item *item, SyntaxTree tree)
{
    Place place = {self->context.source, item->span.begin};
    if (tree.is_too_deep)
        parsed_add_too_deep(&self->parsed, place);
    else
        parsed_add_error(&self->parsed, place,
                         arena_format(self->scratch,
                                      "parsing this took over %d seconds, which is the limit",
                                      INPUT_MAX_SECONDS));
}

static void define(Builder *self, Arena *arena, const Item *item)
{
    GArray *all = keep(arena, lexemes_expand(self->view, item->file, item->span, BRANCHES_LIVE));
    bool is_function = item->kind == ITEM_FUNCTION;
    Attempt best = attempt(self, arena, item, all);
    bool is_sound = is_function ? has_sound_head(best.tree) : !best.tree.has_error;
    if (!is_sound && !is_past_limits(best.tree) && has_directives(all))
        best = attempt(
            self, arena, item,
            keep(arena, lexemes_expand(self->view, item->file, item->span, BRANCHES_FIRST)));
    if (is_function && best.tree.root && !has_sound_head(best.tree))
        best = mend_function(self, arena, item, best);
    if (is_past_limits(best.tree)) {
        report_limit(self, item, best.tree);
        return;
    }
    self->has_guessed = false;
    Function *function = read_top_level(self, best.tree.root);
    if (!function || !is_function)
        return;
    function->span = item->span;
    if (!is_sound || self->has_guessed)
        add_lost_calls(self, function, all);
}

/* Only the names are wanted, so bodies and initializers in braces are left empty. */
static void declare(Builder *self, Arena *arena, const Item *item)
{
    Span span = {item->span.begin, item->kind == ITEM_FUNCTION ? item->body : item->span.end};
    g_autoptr(GArray) all = lexemes_expand(self->view, item->file, span, BRANCHES_LIVE);
    GArray *lexemes = keep(arena, g_array_sized_new(false, false, sizeof(Lexeme), all->len + 2));
    for (guint i = 0; i < all->len; i++) {
        g_array_append_vals(lexemes, LEXEME(all, i), 1);
        if (i > 0 && LEXEME(all, i)->mark == '{' && LEXEME(all, i - 1)->mark == '=')
            i = MAX(i, lexemes_closer(all, i) - 1);
    }
    if (item->kind == ITEM_FUNCTION && all->len)
        append_made_up(lexemes, "{ }", LEXEME(all, 0));
    read_top_level(self, attempt(self, arena, item, lexemes).tree.root);
}

static void read_item(Builder *self, const Item *item, bool wants_definitions)
{
    Context outer = self->context;
    bool had_guessed = self->has_guessed;
    self->context = (Context){.source = builder_source(self, item->file),
                              .depth = outer.depth + 1,
                              .wants_definitions = wants_definitions};
    g_autoptr(Arena) arena = arena_new();
    (wants_definitions ? define : declare)(self, arena, item);
    self->context = outer;
    self->has_guessed = had_guessed;
}

/* unrecurse: allow: at most MOST_WAITING_ITEMS items wait for one another */
void builder_declare_item(Builder *self, const Item *item)
{
    if (self->context.depth < MOST_WAITING_ITEMS && g_hash_table_add(self->read, (void *)item))
        read_item(self, item, false);
}

void builder_define_item(Builder *self, const Item *item)
{
    g_hash_table_add(self->read, (void *)item);
    read_item(self, item, true);
}
