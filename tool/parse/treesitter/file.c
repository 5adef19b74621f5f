#include "tool/parse/treesitter/file.h"

#include "tool/parse/treesitter/builder.h"

#include <string.h>

bool item_may_define(View *view, const Item *item)
{
    if (item->kind == ITEM_FUNCTION || item->has_initializer)
        return true;
    if (item->is_typedef || item->is_extern)
        return false;
    /* A macro may write whole definitions. */
    Lexer lexer = lexer_over(item->file->text, item->span);
    Token first = item->name.text ? item->name : lexer_next_code(&lexer);
    return first.kind == TOKEN_WORD && view_macro(view, first, item->file, item->span.begin);
}

/* A header that has nothing wanted keeps no text. */
static void add_sources(Unit *unit, const View *view, GHashTable *wanted)
{
    FOR_EACH (Seen, seen, view->files) {
        Source *source = seen->source = source_new(unit->arena, seen->file->path, "", 0);
        if (!wanted || g_hash_table_contains(wanted, seen->file->path)) {
            arena_adopt(unit->arena, g_bytes_ref(seen->file->bytes), (GDestroyNotify)g_bytes_unref);
            source->text = seen->file->text;
            source->length = seen->file->length;
        }
        if (seen->includer)
            source->included_at = (Place){seen->includer->source, seen->included_at};
        g_ptr_array_add(unit->sources, source);
    }
}

Parsed parse_items(Shelf *shelf, const Job *job, GHashTable *wanted)
{
    g_autoptr(Arena) scratch = arena_new();
    Parsed parsed = parsed_new(job);
    View view;
    const char *problem = view_open(&view, scratch, shelf, job);
    if (problem) {
        parsed_add_error(&parsed, (Place){0}, problem);
        return parsed;
    }
    add_sources(parsed.unit, &view, wanted);
    Builder builder;
    builder_open(&builder, parsed.unit->arena, scratch, &view);
    builder.parsed = parsed;
    for (guint i = view.files->len; i-- > 0;) {
        const Outline *file = ((const Seen *)view.files->pdata[i])->file;
        GHashTable *items = wanted ? g_hash_table_lookup(wanted, file->path) : NULL;
        if (wanted && !items)
            continue;
        FOR_EACH (const Item, item, file->items) {
            if (parsed.errors->len)
                break;
            if (items ? g_hash_table_contains(items, GUINT_TO_POINTER(item->index + 1))
                      : item_may_define(&view, item))
                builder_define_item(&builder, item);
            else if (!wanted && i == 0 && item->kind == ITEM_DECLARATION && !item->is_typedef)
                builder_declare_item(&builder, item);
        }
    }
    parsed_drop_trees_after_error(&parsed);
    return parsed;
}

Parsed parse_with_tree_sitter(const Job *job)
{
    g_autoptr(Arena) arena = arena_new();
    return parse_items(shelf_new(arena), job, NULL);
}

/* Where the function around `offset` begins, roughly: after the last '}' that starts a line. */
static uint32_t function_start(const Source *source, uint32_t offset)
{
    while (offset > 1 && !(source->text[offset - 1] == '}' && source->text[offset - 2] == '\n'))
        offset--;
    return offset;
}

static void append_made_up(GArray *lexemes, const char *text, uint32_t offset)
{
    Lexeme lexeme = lexeme_made_up(text, &(Lexeme){.origin = {offset, offset}});
    g_array_append_val(lexemes, lexeme);
}

Node *parse_statements(Arena *arena, const Source *source, Span span)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GArray) written = g_array_new(false, false, sizeof(Lexeme));
    append_made_up(written, "{", span.begin);
    if (!lexemes_read(written, source->text, span, BRANCHES_ALL))
        return NULL;
    append_made_up(written, "}", span.end);
    g_autoptr(GArray) lexemes = lexemes_tidy(written, NULL, source->text,
                                             (Span){function_start(source, span.begin), span.end});

    Builder builder;
    builder_open(&builder, arena, scratch, NULL);
    builder.context = (Context){.source = source, .scope = arena_list(scratch)};
    SyntaxTree tree = syntax_parse(builder.grammar, scratch, lexemes);
    const Syntax *block = tree.root ? tree.root->child : NULL;
    if (tree.has_error || !block || block->next || block->kind != SYNTAX_COMPOUND_STATEMENT)
        return NULL;
    Node *sequence = builder_statement(&builder, block);
    sequence->kind = NODE_SEQUENCE;
    sequence->span = span;
    return builder.has_guessed ? NULL : sequence;
}
