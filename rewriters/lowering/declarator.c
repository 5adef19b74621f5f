#include "rewriters/lowering/declarator.h"

#include "rewriters/draft/printer.h"
#include "rewriters/preprocessor/substitute.h"

#include <string.h>

#define STORAGE_WORDS "register auto static extern inline __inline __inline__ _Noreturn constexpr"
#define CONST_WORDS "const __const __const__"
#define RESTRICT_WORDS "restrict __restrict __restrict__"
#define QUALIFIER_WORDS CONST_WORDS " " RESTRICT_WORDS " volatile _Atomic"
#define TYPEOF_WORDS "typeof __typeof __typeof__"
#define ATTRIBUTE_WORDS                                                                            \
    "__attribute__ __attribute __declspec _Alignas alignas typeof __typeof __typeof__ "            \
    "typeof_unqual __auto_type __extension__ asm __asm __asm__"

typedef enum Subject { SUBJECT_VARIABLE, SUBJECT_PARAMETER, SUBJECT_RESULT } Subject;

/* The tokens of one declarator with its specifiers. */
typedef struct Reading {
    Member *member;
    Subject subject;
    const Type *type;
    int first, specifiers_end, start, name, end;
    bool is_needed; /* the compiler's spelling would lose something */
    bool dropped_const;
    const Node *value; /* the initializer, if it is a variable */
    GString *before, *after;
} Reading;

const char *declarator_text(Arena *arena, Declarator self, const char *name)
{
    return arena_format(arena, "%s%s%s", self.before, name, self.after);
}

const char *member_tag_at(Member *member, int brace)
{
    Token before = tokens_at(member->tokens, brace - 1);
    if (!token_is_any(before, "struct union enum"))
        return print_span(member, before.span);
    Span span = member->tokens.items[brace].span;
    Replacement *given = g_hash_table_lookup(member->replacements, GUINT_TO_POINTER(span.begin));
    Arena *arena = member->draft->arena;
    if (given)
        return arena_text(arena, given->text, strlen(given->text) - strlen(" {"));
    const char *tag =
        draft_local_name(member->draft, arena_format(arena, "%s_type", member->function->name));
    member_replace_text(member, span, arena_format(arena, "%s {", tag));
    return tag;
}

static bool find_parts(Reading *self)
{
    Tokens tokens = self->member->tokens;
    int i = self->first;
    while (i < self->name && !tokens_is(tokens, i, "* ( , = [ ;")) {
        const Macro *macro = macros_find_token(self->member->macros, tokens.items[i]);
        if (tokens_is(tokens, i, "{"))
            i = tokens_closer(tokens, i);
        else if (tokens_is(tokens, i, "_Atomic _BitInt " TYPEOF_WORDS) &&
                 tokens_is(tokens, i + 1, "("))
            i = tokens_closer(tokens, i + 1);
        else if (macro)
            i = MAX(i, invocation_last_token(macro, tokens, i));
        i++;
    }
    self->specifiers_end = i < self->name && tokens_is(tokens, i, ", = [") ? i - 1 : i;
    if (i > self->name || self->specifiers_end <= self->first)
        return false;
    int open = 0;
    for (self->start = self->name;
         self->start > self->specifiers_end && !tokens_is(tokens, self->start - 1, ",");)
        open += tokens_is(tokens, --self->start, "(");
    if (self->subject == SUBJECT_RESULT) {
        self->end = self->name + 1;
        return open == 0;
    }
    for (i = self->name + 1;
         tokens_is(tokens, i, "[ (") || (tokens_is(tokens, i, ")") && open-- > 0);)
        i = tokens_is(tokens, i, ")") ? i + 1 : tokens_closer(tokens, i) + 1;
    self->end = i;
    return i < tokens.count;
}

/* Whether the operand of the typeof at `index` has no qualifiers or statements of its own. */
static bool has_flat_operand(Tokens tokens, int index)
{
    for (int i = tokens_closer(tokens, index + 1); i > index; i--)
        if (tokens_is(tokens, i, "{ " QUALIFIER_WORDS))
            return false;
    return true;
}

static bool append_token(Reading *self, GString *out, int index)
{
    Member *member = self->member;
    Token token = member->tokens.items[index];
    bool keeps_typeof = self->subject == SUBJECT_VARIABLE && token_is_any(token, TYPEOF_WORDS) &&
                        type_is_scalar(self->type) && has_flat_operand(member->tokens, index);
    if (token.kind == TOKEN_DIRECTIVE || (token_is_any(token, ATTRIBUTE_WORDS) && !keeps_typeof))
        return false;
    self->is_needed |= keeps_typeof;
    const Replacement *tied =
        g_hash_table_lookup(member->replacements, GUINT_TO_POINTER(token.span.begin));
    const Local *local = tied ? tied->local : NULL;
    if (token.kind == TOKEN_WORD && self->subject == SUBJECT_PARAMETER &&
        local_find(member, token_text(token, member->draft->arena), token.span.begin) &&
        index > self->name)
        return false;
    if (local && local->symbol->kind != SYMBOL_TYPEDEF && local->symbol->kind != SYMBOL_TAG)
        return false;
    Macro *macro = macros_find_token(member->macros, token);
    if (macro) {
        if (macros_facts(member->macros, macro)->has_list ||
            macro_facts_hold(macros_facts(member->macros, macro),
                             STORAGE_WORDS " " ATTRIBUTE_WORDS " " RESTRICT_WORDS))
            return false;
        FOR_EACH (const Definition, definition, macro->definitions)
            if (definition->place.source == member->source &&
                definition->place.offset > member->function->span.begin)
                return false;
    }
    self->is_needed |= macro || (token.kind == TOKEN_WORD && index > self->name);
    if (out->len > 0 &&
        (member->tokens.items[index - 1].span.end < token.span.begin || index == self->start) &&
        !strchr("*( ", out->str[out->len - 1]))
        g_string_append_c(out, ' ');
    g_string_append(out, print_span(member, token.span));
    return true;
}

/* Such as the macro behind which a library hides `static`. */
static bool is_linkage_macro(const Reading *self, int index)
{
    Macro *macro = macros_find_token(self->member->macros, self->member->tokens.items[index]);
    if (!macro || self->subject != SUBJECT_RESULT || index + 1 >= self->specifiers_end ||
        tokens_is(self->member->tokens, index + 1, "("))
        return false;
    const MacroFacts *facts = macros_facts(self->member->macros, macro);
    return g_hash_table_size(facts->words) == 0 ||
           macro_facts_hold(facts, STORAGE_WORDS " " ATTRIBUTE_WORDS);
}

static bool read_before(Reading *self)
{
    Tokens tokens = self->member->tokens;
    int last_star = -1;
    for (int i = self->start; i < self->name; i++)
        if (tokens_is(tokens, i, "*"))
            last_star = i;
    bool is_adjusted =
        self->subject == SUBJECT_PARAMETER && tokens_is(tokens, self->name + 1, "[ (");
    for (int i = self->first; i < self->name; i++) {
        if (i == self->specifiers_end && (i = self->start) == self->name)
            break;
        if (tokens_is(tokens, i, STORAGE_WORDS) || is_linkage_macro(self, i))
            continue;
        if (i > last_star && !is_adjusted && tokens_is(tokens, i, CONST_WORDS " " RESTRICT_WORDS)) {
            self->dropped_const |= tokens_is(tokens, i, CONST_WORDS);
        } else if (tokens_is(tokens, i, "{")) {
            if (tokens_is(tokens, i - 1, "struct union enum"))
                g_string_append_printf(self->before, " %s", member_tag_at(self->member, i));
            i = tokens_closer(tokens, i);
            self->is_needed = true;
        } else if (!append_token(self, self->before, i)) {
            return false;
        }
    }
    if (self->before->len > 0 && !strchr("*(", self->before->str[self->before->len - 1]))
        g_string_append_c(self->before, ' ');
    return self->before->len > 0 && (self->dropped_const || !self->type->is_const);
}

/* What `[]` stands for, or NULL. */
static const char *implied_length(Reading *self)
{
    Member *member = self->member;
    Arena *arena = member->draft->arena;
    const Node *value = self->value;
    if (!value)
        return NULL;
    bool is_bytes = strstr(self->before->str, "char ") && !strchr(self->before->str, '*');
    if (value->kind == NODE_STRING && is_bytes &&
        (!self->type->count || macros_any_varies_in(member->macros, member->source, value->span))) {
        self->is_needed = true;
        return arena_format(arena, "sizeof(%s)", source_text(member->source, value->span, arena));
    }
    return self->type->count ? arena_format(arena, "%zu", self->type->count) : NULL;
}

static bool read_after(Reading *self)
{
    Tokens tokens = self->member->tokens;
    int i = self->name + 1;
    if (self->subject == SUBJECT_PARAMETER && tokens_is(tokens, i, "[ (")) {
        /* An array or a function as a parameter is a pointer (6.7.6.3). */
        if (tokens_is(tokens, i, "["))
            i = tokens_closer(tokens, i) + 1;
        g_string_append(self->before, i < self->end ? "(*" : "*");
        g_string_append(self->after, i < self->end ? ")" : "");
    } else if (self->subject == SUBJECT_PARAMETER && self->type->kind == TYPE_POINTER &&
               !strchr(self->before->str, '*')) {
        return false;
    } else if (tokens_is(tokens, i, "[") && tokens_is(tokens, i + 1, "]") && i < self->end) {
        const char *length = implied_length(self);
        if (!length)
            return false;
        g_string_append_printf(self->after, "[%s]", length);
        i += 2;
    }
    for (; i < self->end; i++)
        if (!append_token(self, self->after, i))
            return false;
    return true;
}

/* The compiler's spelling has the bounds as numbers. */
static void require_fixed_bounds(const Reading *self)
{
    Member *member = self->member;
    Span bounds = {member->tokens.items[self->name].span.end,
                   member->tokens.items[self->end - 1].span.end};
    if (!self->type->is_variably_modified &&
        macros_any_varies_in(member->macros, member->source, bounds))
        member_refuse(member, bounds.begin,
                      "the length of this array depends on the flags, and cannot be repeated above "
                      "the function; give its type a name there");
}

static Declarator read_declarator(Reading reading)
{
    Arena *arena = reading.member->draft->arena;
    reading.before = arena_string(arena);
    reading.after = arena_string(arena);
    bool is_read = reading.name < reading.member->tokens.count && find_parts(&reading) &&
                   read_before(&reading) && read_after(&reading);
    const Type *type = reading.type;
    if (is_read && (reading.is_needed || !type->declarator.before || type->is_local))
        return (Declarator){reading.before->str, reading.after->str};
    if (reading.subject == SUBJECT_VARIABLE && reading.end > reading.name)
        require_fixed_bounds(&reading);
    Declarator spelled = type->declarator;
    size_t length = spelled.before ? strlen(spelled.before) : 0;
    if (length && g_str_has_suffix(spelled.before, "restrict "))
        spelled.before = arena_text(arena, spelled.before,
                                    length - strlen("restrict ") -
                                        (g_str_has_suffix(spelled.before, "__restrict ") ? 2 : 0));
    return spelled;
}

static int parameter_start(Tokens tokens, int name)
{
    int i = name;
    /* The '(' of `int (*f)(void)` is followed by a '*'; that of the list is not. */
    while (i > 0 && !tokens_is(tokens, i - 1, ", ; )") &&
           !(tokens_is(tokens, i - 1, "(") && !tokens_is(tokens, i, "* (")))
        i--;
    return i;
}

static void exclude_branches_in(Member *member, Span span)
{
    FOR_EACH (const Branch, branch, member->opaque)
        if (span_covers(span, branch->content))
            member_exclude(member, branch);
}

Declarator declarator_of(Local *local, Declared *declared)
{
    if (declared->declarator.before)
        return declared->declarator;
    Member *member = local->member;
    Tokens tokens = member->tokens;
    const Node *variable = declared->variable ? piece_of(declared->variable)->origin : NULL;
    uint32_t offset = variable ? variable->name_offset : local->symbol->place.offset;
    Reading reading = {member, variable ? SUBJECT_VARIABLE : SUBJECT_PARAMETER,
                       variable ? variable->symbol->type : local->type,
                       .name = tokens_find(tokens, offset)};
    reading.first = variable ? tokens_find(tokens, variable->parent->span.begin)
                             : parameter_start(tokens, reading.name);
    if (source_invocation_at(member->source, offset) || !*local->symbol->name ||
        (!variable && member->function->is_old_style))
        reading.name = tokens.count;
    if (variable) {
        reading.value = node_child(variable, 0);
        bool lacks_length = tokens_is(tokens, reading.name + 2, "]");
        exclude_branches_in(member, (Span){variable->parent->span.begin,
                                           lacks_length ? variable->parent->span.end : offset});
    }
    declared->declarator = read_declarator(reading);
    if (!variable && local->type->is_va_list)
        declared->declarator = (Declarator){"__builtin_va_list ", ""};
    if (!declared->declarator.before) {
        declared->declarator = INT_TYPE.declarator;
        if (branch_is_active(declared->branch, member->branch))
            member_refuse(member, offset,
                          "the type of '%s' has no name to declare it by; give it one",
                          local->symbol->name);
        else
            member_exclude(member, declared->branch);
    }
    return declared->declarator;
}

Declarator declarator_of_result(Member *member)
{
    const Function *function = member->function;
    if (member->result.before)
        return member->result;
    Reading reading = {member, SUBJECT_RESULT, function->result,
                       .name = source_invocation_at(member->source, function->name_offset)
                                   ? member->tokens.count
                                   : tokens_find(member->tokens, function->name_offset)};
    member->result = read_declarator(reading);
    if (!member->result.before) {
        member->result = INT_TYPE.declarator;
        member_refuse(member, function->name_offset, "the result's type has no name; give it one");
    }
    return member->result;
}

const Declarator VA_LIST_PARAMETER = {"__typeof__((void)0, *(__builtin_va_list *)0) ", ""};

static Declarator local_stored_declarator(Local *local, Declared *declared)
{
    if (local->type->is_va_list && local->symbol->kind == SYMBOL_PARAMETER)
        return VA_LIST_PARAMETER;
    return declarator_of(local, declared);
}

const char *local_declaration_text(Local *local, Declared *declared, const char *name)
{
    Member *member = local->member;
    Arena *arena = member->draft->arena;
    const char *text = declarator_text(arena, local_stored_declarator(local, declared), name);
    if (!local->symbol->alignment)
        return text;
    bool is_standard = g_hash_table_contains(member->words, "_Alignas") ||
                       g_hash_table_contains(member->words, "alignas");
    return arena_format(arena,
                        is_standard ? "_Alignas(%zu) %s" : "__attribute__((aligned(%zu))) %s",
                        local->symbol->alignment, text);
}

Node *local_declarations(Local *local, const char *name, const char *initializer,
                         const Branch *known)
{
    Node *all = piece_list(local->member, NODE_SEQUENCE, NULL);
    FOR_EACH (Declared, declared, local->declarations) {
        Node *line = piece_line(local->member, "%s%s;",
                                local_declaration_text(local, declared, name), initializer);
        line->kind = NODE_DECLARATION;
        piece_append(all, piece_within(line, declared->branch, known));
    }
    return all;
}

Local *parameter_stand_in(Local *parameter, const Site *site)
{
    Member *caller = site->caller;
    FOR_EACH (Local, local, caller->locals)
        if (local->stands_in_for == parameter && local_branch(local) == site->branch)
            return local;
    const char *name = arena_format(caller->draft->arena, "next_%s", parameter->name);
    Local *local = local_temporary(caller, name, parameter->type, site->offset);
    local_first_declared(local)->declarator =
        local_stored_declarator(parameter, local_first_declared(parameter));
    local->stands_in_for = parameter;
    return local;
}

bool local_is_restrict(const Local *local)
{
    const char *before = local->type->declarator.before;
    return before && g_str_has_suffix(before, "restrict ");
}

bool locals_are_declared_alike(Local *one, Local *other)
{
    Declarator a = declarator_of(one, local_first_declared(one));
    Declarator b = declarator_of(other, local_first_declared(other));
    return strcmp(a.before, b.before) == 0 && strcmp(a.after, b.after) == 0;
}

bool members_return_alike(Member *one, Member *other)
{
    const Type *type = one->function->result, *other_type = other->function->result;
    const char *written = declarator_of_result(one).before,
               *other_written = declarator_of_result(other).before;
    bool has_macro = g_strcmp0(written, type->declarator.before) != 0 ||
                     g_strcmp0(other_written, other_type->declarator.before) != 0;
    return types_agree(one, type, other_type) &&
           (!has_macro || strcmp(written, other_written) == 0);
}
