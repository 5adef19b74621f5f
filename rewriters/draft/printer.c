#include "rewriters/draft/printer.h"

#include "rewriters/draft/local.h"
#include "rewriters/runtime/support.h"
#include "rewriters/text/flat_cases.h"
#include "rewriters/text/line_marks.h"

#include <string.h>

typedef struct Printer {
    Arena *arena;
    const Layout *layout;
    GString *out;
    GHashTable *copied; /* the comments and directives, by address */
    bool must_break;    /* the line ends in a // comment or a directive */
    bool marks_lines;
    unsigned made_line; /* of the statement that the made text stands for */
} Printer;

/* Lines that began with `from` now begin with `to`. */
typedef struct Shift {
    const char *from, *to;
} Shift;

static void print(Printer *self, const Node *node);

static bool is_body(const Node *node)
{
    const Node *parent = node->parent;
    switch (parent ? parent->kind : NODE_EMPTY) {
    case NODE_IF:
        return node->position > 0;
    case NODE_DO:
        return node->position == 0;
    case NODE_WHILE:
    case NODE_FOR:
    case NODE_SWITCH:
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
        return node->position + 1 == parent->count;
    default:
        return false;
    }
}

Layout layout_of(const Member *member)
{
    const char *text = member->source->text;
    Arena *arena = member->draft->arena;
    const Node *body = member->function->body;
    Layout layout = {.newline = text_newline_at(member->source, body->span.begin)};
    const char *margin = text_indent_at(arena, text, member->function->span.begin);
    FOR_EACH_CHILD (statement, body) {
        const char *indent = text_indent_at(arena, text, statement->span.begin);
        if (!layout.indent && g_str_has_prefix(indent, margin) && strlen(indent) > strlen(margin))
            layout.indent = indent + strlen(margin);
    }
    if (!layout.indent)
        layout.indent = strstr(text, "\n\t") ? "\t" : "    ";
    int own_line = 0, braced = 0, bare = 0;
    FOR_EACH_NODE (node, body) {
        if (!is_body(node) || node->parent->kind > NODE_FOR || node->begins_in_macro)
            continue;
        if (node->kind == NODE_BLOCK)
            own_line += text_starts_line(text, node->span.begin) ? 1 : -1;
        braced += node->kind == NODE_BLOCK && node->count == 1;
        bare += node->kind != NODE_BLOCK && node->kind != NODE_IF && node->kind != NODE_EMPTY;
    }
    layout.has_braces_on_own_line = own_line > 0;
    layout.braces_every_body = braced > 0 && bare == 0;
    return layout;
}

static char *present_indent(const Printer *self)
{
    return text_indent_at(self->arena, self->out->str, (uint32_t)self->out->len);
}

static bool at_line_start(const Printer *self)
{
    return text_starts_line(self->out->str, (uint32_t)self->out->len);
}

static void trim(Printer *self, const char *bytes)
{
    size_t length = self->out->len;
    while (length > 0 && strchr(bytes, self->out->str[length - 1]))
        length--;
    g_string_truncate(self->out, length);
}

/* Goes on at `indent`, in a new line unless this one is still blank. */
static void break_line(Printer *self, const char *indent)
{
    bool is_blank = at_line_start(self);
    trim(self, " \t");
    if (!is_blank)
        g_string_append(self->out, self->layout->newline);
    g_string_append(self->out, indent);
    self->must_break = false;
}

static const char *deeper(const Printer *self, const char *indent)
{
    return arena_format(self->arena, "%s%s", indent, self->layout->indent);
}

static void begin_token(Printer *self, unsigned line)
{
    if (self->must_break)
        break_line(self, present_indent(self));
    if (self->marks_lines && line && at_line_start(self))
        line_marks_append(self->out, line);
}

static void copy_lines(Printer *self, const char *text, Span span, Shift shift)
{
    size_t from_length = strlen(shift.from);
    for (uint32_t at = span.begin; at < span.end;) {
        bool starts_line = at > 0 && (text[at - 1] == '\n' || text[at - 1] == '\r');
        if (starts_line && !strchr("\r\n#", text[at]) && at + from_length <= span.end &&
            strncmp(text + at, shift.from, from_length) == 0) {
            g_string_append(self->out, shift.to);
            at += from_length;
            if (at == span.end)
                break;
        }
        self->must_break &= text[at] != '\n' && text[at] != '\r';
        g_string_append_c(self->out, text[at++]);
    }
}

static void copy_gap(Printer *self, const char *text, Span span, Shift shift)
{
    copy_lines(self, text, span, shift);
    /* A line with no indentation of its own has nothing for the shift to replace. */
    bool ends_line = span.end > span.begin && strchr("\r\n", text[span.end - 1]);
    if (ends_line && !*shift.from && text[span.end] != '#')
        g_string_append(self->out, shift.to);
}

static void append_made(Printer *self, const Member *member, const char *text, size_t length)
{
    support_append_prefixed(self->out, member->draft->session->prefix, text, length);
}

static void copy_span(Printer *self, Member *member, Span span, Shift shift)
{
    const char *text = member->source->text;
    Lexer lexer = lexer_over(text, span);
    for (uint32_t copied = span.begin; copied < span.end;) {
        Token token = lexer_next(&lexer);
        copy_gap(self, text, (Span){copied, token.span.begin}, shift);
        copied = token.span.end;
        if (token.kind == TOKEN_END)
            break;
        if (token.kind == TOKEN_DIRECTIVE && !at_line_start(self))
            break_line(self, "");
        bool needs_line = self->marks_lines && token.kind != TOKEN_DIRECTIVE;
        begin_token(self, needs_line ? session_line(member->draft->session, member->source,
                                                    token.span.begin)
                                     : 0);
        const Replacement *replacement =
            g_hash_table_lookup(member->replacements, GUINT_TO_POINTER(token.span.begin));
        if (replacement) {
            const char *name =
                replacement->local ? local_reference(replacement->local) : replacement->text;
            append_made(self, member, name, strlen(name));
            copied = lexer.offset = replacement->end;
        } else if (token.kind == TOKEN_COMMENT) {
            copy_lines(self, text, token.span, shift);
        } else {
            g_string_append_len(self->out, token.text, token.span.end - token.span.begin);
        }
        if (token.kind == TOKEN_COMMENT || token.kind == TOKEN_DIRECTIVE) {
            g_hash_table_add(self->copied, (void *)token.text);
            self->must_break = token.kind == TOKEN_DIRECTIVE || token.text[1] == '/';
        }
    }
}

static bool is_nothing(const Node *node)
{
    const Piece *piece = piece_of(node);
    if (!piece->is_made)
        return node->span.begin == node->span.end;
    for (const Node *part = node; part; part = node_next(part, node))
        if (!(piece_of(part)->is_made &&
              (part->kind == NODE_SEQUENCE || part->kind == NODE_EMPTY) &&
              !(piece_of(part)->pattern && *piece_of(part)->pattern)))
            return false;
    return true;
}

/* The one statement that `node` comes down to, or NULL if it needs braces. */
static const Node *single_statement(const Node *node)
{
    while (node && node->kind == NODE_SEQUENCE && piece_of(node)->is_made) {
        const Node *only = NULL;
        FOR_EACH_CHILD (child, node) {
            if (is_nothing(child))
                continue;
            if (only)
                return NULL;
            only = child;
        }
        node = only;
    }
    bool stands_alone = node && node->kind != NODE_SEQUENCE && node->kind != NODE_ALTERNATIVES &&
                        node->kind != NODE_LABEL && node->kind != NODE_DECLARATION;
    return stands_alone ? node : NULL;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void print_statements(Printer *self, const Node *list, const char *indent)
{
    FOR_EACH_CHILD (child, list) {
        if (is_nothing(child))
            continue;
        break_line(self, indent);
        print(self, child);
    }
}

static void print_braced(Printer *self, const Node *node, const char *indent)
{
    size_t start = self->out->len;
    g_string_append_c(self->out, '{');
    if (node->kind == NODE_BLOCK) {
        print_statements(self, node, deeper(self, indent));
    } else {
        break_line(self, deeper(self, indent));
        print(self, node);
    }
    break_line(self, indent);
    begin_token(self, self->made_line);
    g_string_append_c(self->out, '}');
    if (piece_of(node)->is_flat) {
        const GString *aligned =
            flat_cases_align(self->arena, self->out->str + start, indent, self->layout->indent);
        g_string_append(g_string_truncate(self->out, start), aligned->str);
    }
}

/* Whether the text before the blanks at the end of the output may be continued on its line. */
static bool can_join(const Printer *self)
{
    size_t end = self->out->len;
    while (end > 0 && g_ascii_isspace(self->out->str[end - 1]))
        end--;
    size_t begin = end;
    while (begin > 0 && !strchr("\r\n", self->out->str[begin - 1]))
        begin--;
    const char *line = self->out->str + begin;
    return line[strspn(line, " \t")] != '#' && !g_strstr_len(line, (gssize)(end - begin), "//");
}

static bool other_branch_has_braces(const Node *body)
{
    const Node *other =
        body->parent->kind == NODE_IF ? body->parent->children[3 - body->position] : NULL;
    if (!other || is_nothing(other))
        return false;
    const Node *single = single_statement(other);
    return !single || single->kind == NODE_BLOCK || single->kind == NODE_IF;
}

static void open_body(Printer *self, const char *indent)
{
    if (self->layout->has_braces_on_own_line || !can_join(self)) {
        break_line(self, indent);
    } else {
        trim(self, " \t\r\n");
        g_string_append_c(self->out, ' ');
    }
}

/* Prints the body of an if or a loop whose line begins with `indent`. Returns whether it ends in
 * a brace. */
static bool print_body(Printer *self, const Node *body, const char *indent, bool keeps_place)
{
    bool wants_braces = self->layout->braces_every_body || other_branch_has_braces(body);
    const Node *single = single_statement(body);
    bool is_else_if =
        single && single->kind == NODE_IF && body->parent->kind == NODE_IF && body->position == 2;
    if (single && single->kind == NODE_BLOCK) {
        if (!keeps_place || !piece_of(body)->replaces || body != single)
            open_body(self, indent);
        print(self, single);
        return true;
    }
    if (is_else_if || (single && single->kind != NODE_IF && (keeps_place || !wants_braces))) {
        if (!keeps_place && !is_else_if)
            break_line(self, deeper(self, indent));
        print(self, single);
        return false;
    }
    open_body(self, indent);
    print_braced(self, body, indent);
    return true;
}

static void print_if(Printer *self, const Node *node)
{
    const char *indent = present_indent(self);
    g_string_append(self->out, "if (");
    print(self, node->children[0]);
    g_string_append(self->out, ") ");
    bool is_braced = print_body(self, node->children[1], indent, false);
    if (is_nothing(node->children[2]))
        return;
    if (is_braced && !self->layout->has_braces_on_own_line)
        g_string_append_c(self->out, ' ');
    else
        break_line(self, indent);
    g_string_append(self->out, "else ");
    print_body(self, node->children[2], indent, false);
}

static void print_pattern(Printer *self, const Node *node)
{
    const Piece *piece = piece_of(node);
    const char *indent = present_indent(self);
    uint32_t next = 0;
    for (const char *at = piece->pattern; *at;) {
        size_t length = strcspn(at, node->count ? "@\n\t" : "\n\t");
        if (length > 0) {
            bool opens_block =
                at[length] == '\n' && length > 2 && at[length - 1] == '{' && at[length - 3] != '=';
            if (*at == '#')
                break_line(self, "");
            begin_token(self, *at == '#' ? 0 : self->made_line);
            append_made(self, piece->member, at, length - (opens_block ? 2 : 0));
            if (opens_block) {
                open_body(self, present_indent(self));
                g_string_append_c(self->out, '{');
            }
            self->must_break = *at == '#';
            at += length;
        } else if (*at == '\n') {
            if (at[1] == '\n')
                break_line(self, "");
            if (at[1] == '\n' || (at == piece->pattern && at_line_start(self))) {
                trim(self, " \t");
                g_string_append(self->out, self->layout->newline);
            }
            break_line(self, indent);
            at++;
        } else if (*at++ == '\t') {
            g_string_append(self->out, self->layout->indent);
        } else if (is_body(node->children[next]) && node->kind <= NODE_SWITCH) {
            print_body(self, node->children[next++], indent, false);
        } else {
            print(self, node->children[next++]);
        }
    }
}

static void print_made(Printer *self, const Node *node)
{
    const Piece *piece = piece_of(node);
    const char *indent = present_indent(self);
    bool is_label =
        node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
    if (is_label && at_line_start(self) && g_str_has_suffix(indent, self->layout->indent))
        g_string_truncate(self->out, self->out->len - strlen(self->layout->indent));
    if (piece->pattern) {
        print_pattern(self, node);
    } else if (node->kind == NODE_SEQUENCE && node->parent && node->parent->kind == NODE_FOR &&
               node->position == 0 && single_statement(node)) {
        print(self, single_statement(node));
    } else if (node->kind == NODE_SEQUENCE) {
        print_statements(self, node, at_line_start(self) ? indent : deeper(self, indent));
    } else if (node->kind == NODE_ALTERNATIVES) {
        break_line(self, "");
        g_string_append_printf(self->out, "#if %s", node->name);
        print_statements(self, node->children[0], indent);
        break_line(self, "");
        g_string_append(self->out, "#endif");
        self->must_break = true;
    } else {
        begin_token(self, self->made_line);
        if (node->kind == NODE_BLOCK)
            print_braced(self, node, indent);
        else if (node->kind == NODE_IF)
            print_if(self, node);
        else
            g_string_append(self->out, local_reference(piece->local));
    }
}

/* Puts the comments of `slot` that were not copied above the line that holds `start`. */
static void rescue_comments(Printer *self, Member *member, Span slot, size_t start)
{
    const char *indent = text_indent_at(self->arena, self->out->str, (uint32_t)start);
    while (start > 0 && !strchr("\r\n", self->out->str[start - 1]))
        start--;
    Lexer lexer = lexer_over(member->source->text, slot);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if ((token.kind != TOKEN_COMMENT && token.kind != TOKEN_DIRECTIVE) ||
            !g_hash_table_add(self->copied, (void *)token.text))
            continue;
        if (token.kind == TOKEN_DIRECTIVE)
            member_refuse(member, token.span.begin,
                          "this directive is inside a statement that must be taken apart; "
                          "put it around whole statements");
        const char *line = arena_format(self->arena, "%s%s%s", indent,
                                        token_text(token, self->arena), self->layout->newline);
        g_string_insert(self->out, (gssize)start, line);
        start += strlen(line);
    }
}

/* Under other flags, the text before it may be the head of an if or a loop. */
static bool follows_opaque_text(const Member *member, uint32_t offset)
{
    Token before = tokens_at(member->tokens, tokens_find(member->tokens, offset) - 1);
    FOR_EACH (const Branch, branch, member->opaque) {
        int last = tokens_find(member->tokens, branch->content.end) - 1;
        if (before.span.end == branch->group->span.end && tokens_is(member->tokens, last, ") else"))
            return true;
    }
    return false;
}

/* Returns the line that made text stood for until now. */
static unsigned enter_slot(Printer *self, const Piece *piece)
{
    const Member *member = piece->member;
    unsigned outer_line = self->made_line;
    /* What replaces made text has no slot in the file. */
    if (self->marks_lines && piece->slot.end > 0)
        self->made_line = session_line(member->draft->session, member->source, piece->slot.begin);
    return outer_line;
}

/* Returns where the user's text goes on. */
static uint32_t print_replacement(Printer *self, const Node *node, const char *parent_indent)
{
    const Piece *piece = piece_of(node);
    Member *member = piece->member;
    const char *text = member->source->text;
    uint32_t end = piece->slot.end;
    unsigned outer_line = enter_slot(self, piece);
    size_t start = self->out->len;
    size_t blanks = strspn(text + end, " \t");
    bool is_statement = !node_is_expression(node) && node->kind != NODE_VARIABLE;
    if (is_body(node)) {
        size_t space = strspn(text + end, " \t\r\n");
        bool was_braced = text[end - 1] == '}';
        bool has_own_else = node->parent->kind == NODE_IF && node->position == 1;
        if (print_body(self, node, parent_indent, true) && !was_braced && has_own_else &&
            !self->layout->has_braces_on_own_line && g_str_has_prefix(text + end + space, "else")) {
            g_string_append_c(self->out, ' ');
            end += space;
        }
    } else if (is_nothing(node) && at_line_start(self) && strchr("\r\n", text[end + blanks])) {
        trim(self, " \t");
        end += blanks + strlen(self->layout->newline);
    } else if (is_statement && !single_statement(node) &&
               follows_opaque_text(member, piece->slot.begin)) {
        print_braced(self, node, present_indent(self));
    } else {
        const char *indent = present_indent(self);
        print(self, node);
        /* A statement that shared its line does not follow the last of several lines. */
        if (is_statement && node->parent->kind != NODE_FOR && g_ascii_isalpha(text[end + blanks]) &&
            strpbrk(self->out->str + MIN(start, self->out->len), "\r\n")) {
            break_line(self, indent);
            end += blanks;
        }
    }
    if (is_statement)
        rescue_comments(self, member, piece->slot, MIN(start, self->out->len));
    self->made_line = outer_line;
    return end;
}

static int compare_slots(const void *left, const void *right)
{
    Span a = piece_of(*(Node *const *)left)->slot, b = piece_of(*(Node *const *)right)->slot;
    return (a.begin > b.begin) - (a.begin < b.begin);
}

/* The present indentation of the line that the parent of `node` begins in. */
static const char *parent_indent_of(const Printer *self, const Node *node, Shift shift)
{
    const char *text = piece_of(node)->member->source->text;
    const char *indent = text_indent_at(self->arena, text, node->parent->span.begin);
    return g_str_has_prefix(indent, shift.from)
               ? arena_format(self->arena, "%s%s", shift.to, indent + strlen(shift.from))
               : shift.to;
}

static void print_users(Printer *self, const Node *node)
{
    const Piece *piece = piece_of(node);
    Member *member = piece->member;
    const char *text = member->source->text;
    Span span = node->span;
    Shift shift = {text_indent_at(self->arena, text, span.begin), present_indent(self)};
    if (piece->is_contents) {
        if (text_starts_line(text, piece->braces.end - 1))
            shift.from = deeper(self, text_indent_at(self->arena, text, piece->braces.end - 1));
        else if (!text_starts_line(text, span.begin))
            shift.from = deeper(self, shift.from);
        if (text_starts_line(text, span.begin) && at_line_start(self)) {
            trim(self, " \t");
            span.begin -= (uint32_t)strlen(text_indent_at(self->arena, text, span.begin));
        }
    }
    g_autoptr(GPtrArray) replaced = g_ptr_array_new();
    for (Node *part = node_next(node, node); part;) {
        if (piece_of(part)->replaces)
            g_ptr_array_add(replaced, part);
        part = piece_of(part)->replaces ? node_after(part, node) : node_next(part, node);
    }
    g_ptr_array_sort(replaced, compare_slots);
    FOR_EACH (const Node, part, replaced) {
        uint32_t begin = piece_of(part)->slot.begin;
        if (begin < span.begin)
            continue;
        copy_span(self, member, (Span){span.begin, begin}, shift);
        span.begin = print_replacement(self, part, parent_indent_of(self, part, shift));
    }
    if (span.begin < span.end)
        copy_span(self, member, span, shift);
}

static void print(Printer *self, const Node *node)
{
    unsigned outer_line = enter_slot(self, piece_of(node));
    if (piece_of(node)->is_made)
        print_made(self, node);
    else
        print_users(self, node);
    self->made_line = outer_line;
}

static Printer printer_for(const Member *member)
{
    Arena *arena = member->draft->arena;
    return (Printer){arena, &member->layout, arena_string(arena), arena_map_by_address(arena),
                     .marks_lines = member->draft->options->writes_line_directives};
}

const char *print_piece(const Node *node, const char *indent)
{
    Member *member = piece_of(node)->member;
    Printer printer = printer_for(member);
    if (printer.marks_lines)
        printer.made_line =
            session_line(member->draft->session, member->source, member->function->name_offset);
    g_string_append(printer.out, indent);
    print(&printer, node);
    if (printer.must_break)
        break_line(&printer, "");
    return printer.out->str + (g_str_has_prefix(printer.out->str, indent) ? strlen(indent) : 0);
}

const char *print_span(Member *member, Span span)
{
    Printer printer = printer_for(member);
    printer.marks_lines = false;
    copy_span(&printer, member, span, (Shift){"", ""});
    return printer.out->str;
}
