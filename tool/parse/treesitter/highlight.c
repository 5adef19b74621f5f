#include "tool/parse/treesitter/highlight.h"

#include "rewriters/model/lexer.h"

#include <string.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_c(void);

static bool is_in_capitals(const char *text, Span span)
{
    for (uint32_t at = span.begin; at < span.end; at++)
        if (g_ascii_islower(text[at]))
            return false;
    return span.end - span.begin > 1;
}

static HighlightKind kind_of(const TSTreeCursor *cursor, const char *text, Span span)
{
    TSNode node = ts_tree_cursor_current_node(cursor);
    const char *type = ts_node_type(node);
    if (!ts_node_is_named(node))
        return g_ascii_isalpha(type[0]) || (type[0] && type[1] && strchr("#_", type[0]))
                   ? HIGHLIGHT_KEYWORD
                   : HIGHLIGHT_PLAIN;
    if (word_is_any(type, "comment"))
        return HIGHLIGHT_COMMENT;
    if (word_is_any(type, "string_literal char_literal"))
        return HIGHLIGHT_STRING;
    if (word_is_any(type, "number_literal true false null statement_identifier"))
        return HIGHLIGHT_CONSTANT;
    if (word_is_any(type, "primitive_type type_identifier sized_type_specifier"))
        return HIGHLIGHT_TYPE;
    if (strcmp(type, "identifier") != 0)
        return HIGHLIGHT_PLAIN;
    TSNode parent = ts_node_parent(node);
    if (word_is_any(ts_node_type(parent), "call_expression function_declarator"))
        return HIGHLIGHT_FUNCTION;
    return is_in_capitals(text, span) ? HIGHLIGHT_CONSTANT : HIGHLIGHT_PLAIN;
}

/* Returns false at the end of the tree. */
static bool advance(TSTreeCursor *cursor, bool descends)
{
    if (descends && ts_tree_cursor_goto_first_child(cursor))
        return true;
    while (!ts_tree_cursor_goto_next_sibling(cursor))
        if (!ts_tree_cursor_goto_parent(cursor))
            return false;
    return true;
}

void highlight(const Source *source, Span span, HighlightKind *kinds)
{
    const char *text = source->text + span.begin;
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_c());
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, span.end - span.begin);
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    HighlightKind kind;
    do {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        Span covered = {ts_node_start_byte(node), ts_node_end_byte(node)};
        kind = kind_of(&cursor, text, covered);
        for (uint32_t at = covered.begin; kind != HIGHLIGHT_PLAIN && at < covered.end; at++)
            kinds[span.begin + at] = kind;
    } while (advance(&cursor, kind == HIGHLIGHT_PLAIN));
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
    ts_parser_delete(parser);
}

const char *highlight_name(HighlightKind kind)
{
    static const char *const names[] = {"",         "keyword", "type",   "function",
                                        "constant", "string",  "comment"};
    return names[kind];
}
