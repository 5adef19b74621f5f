#include "rewriters/strategies/placement.h"

#include "rewriters/draft/printer.h"
#include "rewriters/lowering/declarations.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/text/edits.h"
#include "rewriters/text/line_marks.h"

#include <string.h>

enum { LINE_WIDTH = 80 };

/* An offset before the function from which the text can be read as tokens. */
static uint32_t known_boundary(const Member *member)
{
    uint32_t begin = member->function->span.begin, boundary = 0;
    FOR_EACH (const Function, function, member->function->unit->functions)
        if (function->source == member->source && function->span.end <= begin)
            boundary = MAX(boundary, function->span.end);
    return boundary;
}

static bool has_blank_line(const char *text, Span span)
{
    int breaks = 0;
    for (uint32_t at = span.begin; at < span.end; at++)
        breaks += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
    return breaks > 1;
}

uint32_t member_start(const Member *self)
{
    const char *text = self->source->text;
    uint32_t begin = self->function->span.begin;
    Lexer lexer = lexer_over(text, (Span){known_boundary(self), begin});
    uint32_t start = UINT32_MAX, previous_end = lexer.offset;
    /* Words since the last declaration are macros that belong to the function, such as an empty
     * export macro. */
    bool is_in_head = false;
    for (;;) {
        Token token = lexer_next(&lexer);
        if (!is_in_head &&
            (start == UINT32_MAX || has_blank_line(text, (Span){previous_end, token.span.begin})))
            start = token.span.begin;
        if (token.kind == TOKEN_END)
            break;
        previous_end = token.span.end;
        bool trails = token.kind == TOKEN_COMMENT && !is_in_head &&
                      !text_starts_line(text, token.span.begin) && token.span.begin > 3;
        if (token_is_any(token, "; } { )") || token.kind == TOKEN_DIRECTIVE || trails) {
            start = UINT32_MAX;
            is_in_head = false;
        } else if (token.kind != TOKEN_COMMENT) {
            is_in_head = true;
        }
    }
    return text_starts_line(text, start)
               ? start - (uint32_t)strlen(text_indent_at(self->draft->arena, text, start))
               : start;
}

Node *member_take_statements(Member *self)
{
    self->body->parent = NULL;
    return piece_list(self, NODE_SEQUENCE, piece_contents(self->body), NULL);
}

void member_append_own_declarations(Member *self, Node *out)
{
    piece_append_all(out, self->prologue);
}

Node *member_begin_body(Member *self, const GPtrArray *declarations)
{
    Node *body = piece_list(self, NODE_BLOCK, NULL);
    const Draft *draft = self->draft;
    bool is_shared = draft->protocol == PROTOCOL_LOOP && draft->members->len > 1;
    bool holds_all = !is_shared || draft->options->style == STYLE_TEXTBOOK;
    FOR_EACH (Member, member, draft->members)
        if (member == self || is_shared)
            piece_append_all(body, member->types);
    if (declarations)
        piece_append_all(body, declarations);
    FOR_EACH (Member, member, draft->members)
        if (holds_all && (member == self || is_shared))
            member_append_own_declarations(member, body);
    if (body->count > 0)
        piece_append(body, piece_line(self, "\n"));
    FOR_EACH (Member, member, draft->members)
        FOR_EACH (const Local, local, member->zeroed)
            if (member == self || is_shared)
                piece_append(body, local_where_declared(
                                       local,
                                       piece_line(member, "`copy((void *)&%s, 0, sizeof %s);",
                                                  local->name, local->name),
                                       member->branch));
    return body;
}

Node *member_flags_error(Member *self)
{
    return piece_line(self,
                      "#error \"%s was rewritten under other flags; run unrecurse on its "
                      "recursive form under these\"",
                      self->function->name);
}

void member_finish_body(Member *self, Node *body)
{
    const Draft *draft = self->draft;
    bool mixes_declarations = false;
    FOR_EACH (Member, member, draft->members) {
        if (member != self && draft->protocol != PROTOCOL_LOOP)
            continue;
        mixes_declarations |= member->mixes_declarations;
        FOR_EACH (const Branch, branch, member->excluded)
            piece_insert(body, 0, piece_within(member_flags_error(member), branch, member->branch));
    }
    mend_statement_order(body, mixes_declarations);
}

static bool has_new_head(const Member *member)
{
    for (uint32_t i = 0; i < member->function->parameter_count; i++)
        if (member_parameter(member, i)->head_name)
            return true;
    return false;
}

/* Tells the compiler where the user's text goes on after `offset`. */
static const char *line_mark_after(const Member *member, uint32_t offset)
{
    GString *mark = arena_string(member->draft->arena);
    if (member->draft->options->writes_line_directives)
        line_marks_append(mark, session_line(member->draft->session, member->source, offset));
    return mark->str;
}

static Edit *add_edit(Member *member, Span span, const char *text)
{
    Edit *edit = edits_add(member->draft->edits, member->draft->arena, member->source, span, text);
    edit->owner = member->function;
    return edit;
}

void member_replace_body(Member *self, Node *body)
{
    Draft *draft = self->draft;
    const Function *function = self->function;
    Span span = function->body->span;
    const char *text =
        print_piece(body, text_indent_at(draft->arena, self->source->text, function->span.begin));
    if (has_new_head(self)) {
        text = arena_format(draft->arena, "%s%s",
                            print_span(self, (Span){function->span.begin, span.begin}), text);
        span.begin = function->span.begin;
    }
    add_edit(self, span, text);
}

void member_insert_before(Member *self, const Node *text)
{
    Draft *draft = self->draft;
    uint32_t start = member_start(self);
    const char *newline = self->layout.newline;
    add_edit(self, (Span){start, start},
             arena_format(draft->arena, "%s%s%s%s%s",
                          text_starts_line(self->source->text, start) || start <= 3 ? "" : newline,
                          print_piece(text, ""), newline, newline, line_mark_after(self, start)));
}

void member_insert_at(Member *self, uint32_t end, const Node *text)
{
    Draft *draft = self->draft;
    Lexer lexer = lexer_over(self->source->text, (Span){end, self->source->length});
    Token next = lexer_next(&lexer);
    if (next.kind == TOKEN_COMMENT && !text_starts_line(self->source->text, next.span.begin))
        end = next.span.end;
    const char *newline = self->layout.newline;
    add_edit(self, (Span){end, end},
             arena_format(draft->arena, "%s%s%s", newline, newline, print_piece(text, "")))
        ->rank = RANK_AFTER_FUNCTION;
}

void member_insert_after(Member *self, const Node *text)
{
    member_insert_at(self, self->function->span.end, text);
}

Node *function_definition(const char *head, Node *body)
{
    Member *member = piece_of(body)->member;
    bool joins = !text_starts_line(member->source->text, member->function->body->span.begin);
    return piece_make(member, NODE_OTHER, joins ? "@ @" : "@\n@", piece_text(member, "%s", head),
                      body, NULL);
}

Node *braced_list(Member *member, const char *opening, const char *padding, const GPtrArray *items)
{
    Arena *arena = member->draft->arena;
    GString *line = arena_string(arena), *lines = arena_string(arena);
    size_t width = 0;
    FOR_EACH (const char, item, items) {
        bool is_first = line->len == 0, wraps = is_first || width + strlen(item) > LINE_WIDTH;
        g_string_append_printf(line, "%s%s", is_first ? "" : ", ", item);
        g_string_append_printf(lines, "%s%s%s", is_first ? "" : ",", wraps ? "\n\t" : " ", item);
        width = (wraps ? 0 : width) + strlen(item) + 2;
    }
    if (strlen(opening) + line->len <= LINE_WIDTH + 8)
        return piece_line(member, "%s {%s%s%s};", opening, padding, line->str, padding);
    return piece_line(member, "%s {%s\n};", opening, lines->str);
}

Node *labels_enumeration(Member *member, const char *tag, const GPtrArray *labels)
{
    Draft *draft = member->draft;
    GPtrArray *constants = arena_list(draft->arena);
    FOR_EACH (const char, label, labels)
        g_ptr_array_add(constants, (void *)draft_constant(draft, label));
    return braced_list(member, arena_format(draft->arena, "enum%s%s", *tag ? " " : "", tag), " ",
                       constants);
}

const char *member_own_attributes(const Member *self)
{
    Arena *arena = self->draft->arena;
    Tokens tokens = self->tokens;
    GString *attributes = arena_string(arena);
    for (int i = 0; i < tokens_find(tokens, self->function->body->span.begin); i++) {
        const char *word = token_text(tokens.items[i], arena);
        if (!tokens_is(tokens, i - 1, "( ,") || tokens_is(tokens, i - 2, self->function->name) ||
            !(word_is_any(word, "target __target__ optimize __optimize__") ||
              strstr(word, "no_sanitize")) ||
            local_find(self, word, tokens.items[i].span.begin))
            continue;
        int last = tokens_is(tokens, i + 1, "(") ? tokens_closer(tokens, i + 1) : i;
        Span span = {tokens.items[i].span.begin, tokens_at(tokens, last).span.end};
        g_string_append_printf(attributes, "__attribute__((%s)) ",
                               source_text(self->source, span, arena));
    }
    return attributes->len ? attributes->str : NULL;
}

Node *final_return(Member *member, const char *value)
{
    Node *statement = piece_return(member, value ? piece_text(member, "%s", value) : NULL);
    piece_of(statement)->is_final = true;
    return statement;
}

Node *member_keep_function_name(Member *self, Node *statements)
{
    static const char *const names[] = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"};
    const char *literal = text_quote(self->draft->arena, self->function->name);
    Node *all = piece_list(self, NODE_SEQUENCE, statements, NULL);
    bool is_hidden[G_N_ELEMENTS(names)] = {false};
    for (int i = 0; i < self->tokens.count; i++) {
        Token token = self->tokens.items[i];
        Macro *macro = macros_find_token(self->macros, token);
        for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
            if (token_is(token, names[n]))
                member_replace_text(self, token.span, literal);
            is_hidden[n] |=
                macro &&
                g_hash_table_contains(macros_facts(self->macros, macro)->words, names[n]) &&
                !macros_find(self->macros, names[n]);
        }
    }
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        if (!is_hidden[n])
            continue;
        piece_insert(all, 0, piece_line(self, "#define %s %s", names[n], literal));
        piece_append(all, piece_line(self, "#undef %s", names[n]));
    }
    return all;
}

static bool is_used_outside_cycle(const Member *member)
{
    FOR_EACH (const Function, user, member->function->unit->functions) {
        if (user->source != member->source ||
            g_hash_table_contains(member->draft->members_by_function, user) ||
            !g_strstr_len(user->source->text + user->span.begin, user->span.end - user->span.begin,
                          member->function->name))
            continue;
        FOR_EACH_NODE (node, user->body)
            if (node->symbol == member->function->symbol && !node->begins_in_macro &&
                branch_is_within(member->branch, member_branch_at(member, node->span.begin)))
                return true;
    }
    return false;
}

void member_append_entry_use(Member *self, Node *out)
{
    if (!self->function->symbol->is_external &&
        (self->draft->is_large || !is_used_outside_cycle(self)))
        piece_append(out, piece_line(self, "(void)%s; /* its entry may have no other use */",
                                     self->function->name));
}

void member_declare_compared(Member *self)
{
    Arena *arena = self->draft->arena;
    GHashTable *declared = arena_map_by_address(arena);
    FOR_EACH (const Function, target, self->compared) {
        Member *callee = g_hash_table_lookup(self->draft->members_by_function, target);
        const Place *place = g_hash_table_lookup(self->function->unit->names, target->name);
        bool is_known = place && (place->source != self->source ||
                                  place->offset <= self->function->name_offset);
        if (is_known || !callee || !g_hash_table_add(declared, callee))
            continue;
        GString *head = g_string_append_c(g_string_append(arena_string(arena), target->name), '(');
        for (uint32_t i = 0; i < target->parameter_count; i++) {
            Local *parameter = member_parameter(callee, i);
            g_string_append_printf(
                head, "%s%s", i ? ", " : "",
                declarator_text(arena, declarator_of(parameter, local_first_declared(parameter)),
                                parameter->symbol->name));
        }
        g_string_append(head, target->is_variadic       ? ", ...)"
                              : target->parameter_count ? ")"
                                                        : "void)");
        member_insert_before(
            self, piece_line(self, "%s%s;", target->symbol->is_external ? "" : "static ",
                             declarator_text(arena, declarator_of_result(callee), head->str)));
    }
}
