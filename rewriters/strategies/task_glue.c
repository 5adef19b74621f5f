#include "rewriters/strategies/task_glue.h"

#include "rewriters/lowering/declarator.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"

#include <string.h>

/* A function as the text above some member can declare it. */
typedef struct Signature {
    Declarator result;
    const Type *result_type;
    uint32_t count;
    Declarator *parameters;
    const Type **types;
    const char **names;
} Signature;

/* What one file has declared, and under which #if. */
typedef struct Known {
    const char *name;
    const Branch *outer, *inner;
} Known;

static const char *linkage(const Glue *self, const Member *member)
{
    return g_hash_table_contains(self->exported, member) ? "`HIDDEN " : "static ";
}

Glue glue_new(Draft *draft)
{
    Arena *arena = draft->arena;
    const Member *first = draft->members->pdata[0];
    Glue self = {draft,
                 draft_global_name(draft, arena_format(arena, "%s_cycle", first->function->name)),
                 draft_local_name(draft, "resumed"),
                 draft_local_name(draft, "destination"),
                 draft_local_name(draft, "value"),
                 draft_local_name(draft, "arguments"),
                 arena_map_by_name(arena),
                 arena_map_by_address(arena),
                 0};
    FOR_EACH (Member, member, draft->members) {
        member->step =
            draft_global_name(draft, arena_format(arena, "%s_step", member->function->name));
        FOR_EACH (const Site, site, member->sites)
            if (site->callee && site->target->symbol->is_external &&
                strcmp(site->callee->source->path, member->source->path) != 0)
                g_hash_table_add(self.exported, site->callee);
    }
    FOR_EACH (Member, member, draft->members)
        policy_define_overflow(member, linkage(&self, member));
    return self;
}

static Signature signature_with(Arena *arena, uint32_t count)
{
    return (Signature){.count = count,
                       .parameters = ARENA_NEW(arena, Declarator, count),
                       .types = ARENA_NEW(arena, const Type *, count),
                       .names = ARENA_NEW(arena, const char *, count)};
}

static Signature signature_of(Member *member)
{
    Signature self = signature_with(member->draft->arena, member->function->parameter_count);
    self.result = declarator_of_result(member);
    self.result_type = member->function->result;
    for (uint32_t i = 0; i < self.count; i++) {
        Local *parameter = member_parameter(member, i);
        if (!*parameter->name)
            parameter->name = draft_local_name(member->draft, "unused");
        self.parameters[i] = declarator_of(parameter, local_first_declared(parameter));
        self.types[i] = parameter->type;
        self.names[i] = parameter->name;
    }
    return self;
}

static bool is_visible_above(const Member *caller, const Member *callee, Declarator declarator)
{
    Arena *arena = caller->draft->arena;
    Tokens tokens = tokens_of(arena, declarator_text(arena, declarator, ""));
    for (int i = 0; i < tokens.count; i++) {
        const char *word = token_text(tokens.items[i], arena);
        const Place *place = g_hash_table_lookup(caller->function->unit->names, word);
        if (place ? place->source == caller->source && place->offset > caller->function->span.begin
                  : g_hash_table_contains(callee->function->unit->names, word))
            return false;
    }
    return true;
}

/* In the callee's own words where those mean something above the caller, else in the caller's. */
static Signature signature_at(const Site *site, uint32_t count)
{
    Member *caller = site->caller;
    Arena *arena = caller->draft->arena;
    Signature own = site->callee ? signature_of(site->callee) : (Signature){0};
    Signature self = signature_with(arena, count);
    self.result_type = site->target->result;
    self.result = site->callee && is_visible_above(caller, site->callee, own.result)
                      ? own.result
                      : site->call->type->declarator;
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = site->call->children[i + 1]->converted;
        bool is_own = i < own.count && (!type->identity ||
                                        is_visible_above(caller, site->callee, own.parameters[i]));
        self.types[i] = i < own.count ? own.types[i] : type;
        self.parameters[i] = is_own             ? own.parameters[i]
                             : type->is_va_list ? (Declarator){"__builtin_va_list ", ""}
                                                : type->declarator;
        self.names[i] = i < own.count ? own.names[i] : arena_format(arena, "`argument_%u", i + 1);
        if (self.parameters[i].before && !(type->is_local && !is_own))
            continue;
        self.parameters[i] = INT_TYPE.declarator;
        if (branch_is_active(site->branch, caller->branch))
            member_refuse(caller, site->offset,
                          "the type of argument %u has no name outside the function; give it one",
                          i + 1);
        else
            member_exclude(caller, site->branch);
    }
    return self;
}

static const char *head(const Glue *self, const char *specifiers, const Signature *signature,
                        const char *name, bool is_resumable, const char *last)
{
    Arena *arena = self->draft->arena;
    GString *text = arena_string(arena);
    g_string_printf(text, "%s(struct `task *%s", name, self->draft->stack);
    if (is_resumable)
        g_string_append_printf(text, ", void *%s", self->resumed);
    for (uint32_t i = 0; i < signature->count; i++)
        g_string_append_printf(
            text, ", %s", declarator_text(arena, signature->parameters[i], signature->names[i]));
    g_string_append_printf(text, "%s)", last);
    return arena_format(arena, "%s%s", specifiers,
                        declarator_text(arena, signature->result, text->str));
}

static const char *body_name(const Glue *self, const Member *member)
{
    return member->function->is_variadic
               ? arena_format(self->draft->arena, "%s_with_list", member->step)
               : member->step;
}

const char *glue_step_head(Glue *self, Member *member)
{
    Arena *arena = self->draft->arena;
    Signature signature = signature_of(member);
    const char *attributes = member_own_attributes(member);
    bool is_variadic = member->function->is_variadic;
    return head(self,
                arena_format(arena, "%s%s", attributes ? attributes : "",
                             is_variadic ? "static " : linkage(self, member)),
                &signature, body_name(self, member), true,
                is_variadic ? arena_format(arena, ", va_list *%s", self->arguments) : "");
}

/* Returns what `description` was declared as for `member`'s text in `branch`; or else records
 * `name` for it, and returns NULL. */
static const char *declare_once(Glue *self, const Member *member, const Branch *branch,
                                const char *description, const char *name)
{
    Arena *arena = self->draft->arena;
    char *key = arena_format(arena, "%s\n%s", member->source->path, description);
    GPtrArray *all = g_hash_table_lookup(self->declared, key);
    if (!all)
        g_hash_table_insert(self->declared, key, all = arena_list(arena));
    FOR_EACH (const Known, known, all)
        if (branch_is_within(branch, known->inner))
            return known->name;
    Known *known = ARENA_NEW(arena, Known, 1);
    *known = (Known){name, member->branch, branch};
    g_ptr_array_add(all, known);
    return NULL;
}

static void declare_step(Glue *self, Member *caller, const Branch *branch, const Member *callee,
                         const Signature *signature, Node *above)
{
    if (!declare_once(self, caller, branch, callee->step, callee->step))
        piece_append(
            above,
            piece_within(piece_line(caller, "%s;",
                                    head(self, linkage(self, callee), signature, callee->step, true,
                                         callee->function->is_variadic ? ", ..." : "")),
                         branch, caller->branch));
}

const char *glue_runner_head(const Glue *self, const char *name)
{
    return arena_format(self->draft->arena, "static void %s(struct `task *%s, void *%s, void *%s)",
                        name, self->draft->stack, self->resumed, self->result);
}

/* Makes `call`, and hands its value to whoever waits for it. */
static Node *delivery(const Glue *self, Member *member, const Signature *signature,
                      const Function *callee, const char *call)
{
    Arena *arena = self->draft->arena;
    if (signature->result_type->kind == TYPE_VOID || callee->symbol->is_noreturn)
        return piece_list(member, NODE_SEQUENCE, piece_line(member, "(void)%s;", self->result),
                          piece_line(member, "%s;", call), NULL);
    const char *target = arena_format(
        arena, "*(%s)%s",
        declarator_text(arena, signature->result, *signature->result.after ? "(*)" : "*"),
        self->result);
    return piece_list(member, NODE_BLOCK,
                      piece_line(member, "%s = %s;",
                                 declarator_text(arena, signature->result, self->value), call),
                      piece_if(piece_text(member, "%s", self->result),
                               piece_copy(member, target, self->value, signature->result_type),
                               NULL),
                      NULL);
}

static Node *starter(Glue *self, const Site *site, const Signature *signature, const char *record,
                     const char *name)
{
    Member *caller = site->caller;
    Draft *draft = self->draft;
    GString *call = arena_string(draft->arena);
    if (site->callee)
        g_string_printf(call, "%s(%s, 0", site->callee->step, draft->stack);
    else
        g_string_printf(call, "%s(", site->target->name);
    for (uint32_t i = 0; i < signature->count; i++)
        g_string_append_printf(call, "%s%s->%s", i || site->callee ? ", " : "", self->arguments,
                               signature->names[i]);
    g_string_append_c(call, ')');
    Node *body = piece_list(caller, NODE_BLOCK, NULL);
    /* A released record keeps its arguments until the callee has them and makes a frame. */
    if (signature->count > 0)
        piece_append(body, piece_line(caller, "struct %s *%s = (struct %s *)%s;", record,
                                      self->arguments, record, self->resumed));
    piece_append(
        body, piece_line(caller, "`release(%s, (struct `link *)%s);", draft->stack, self->resumed));
    piece_append(body, delivery(self, caller, signature, site->target, call->str));
    return function_definition(glue_runner_head(self, name), body);
}

static Node *deferrer(Glue *self, const Site *site, const Signature *signature, const char *record,
                      const char *start, const char *name)
{
    Member *caller = site->caller;
    Draft *draft = self->draft;
    Arena *arena = draft->arena;
    bool has_value = signature->result_type->kind != TYPE_VOID;
    GPtrArray *declarations = arena_list(arena);
    const char *dummy =
        has_value ? dummy_value(caller, signature->result_type, signature->result, declarations)
                  : NULL;
    const char *yielded = site->callee ? policy_overflow_value(site->callee) : NULL;
    size_t alignment = 16;
    for (uint32_t i = 0; i < signature->count; i++)
        alignment = MAX(alignment, signature->types[i]->alignment);
    Node *body = piece_list(caller, NODE_BLOCK,
                            piece_line(caller, "static const struct %s_site `start = {{0, 0}, %s};",
                                       self->cycle, start),
                            NULL);
    piece_append_all(body, declarations);
    piece_append(body,
                 piece_line(caller, "struct %s *%s = (struct %s *)`new(%s, sizeof *%s, %zu, %d);",
                            record, self->arguments, record, draft->stack, self->arguments,
                            alignment, yielded != NULL));
    if (yielded)
        piece_append(body, piece_if(piece_text(caller, "!%s", self->arguments),
                                    policy_overflow_return(caller, yielded, has_value), NULL));
    for (uint32_t i = 0; i < signature->count; i++)
        piece_append(body,
                     piece_copy(caller,
                                arena_format(arena, "%s->%s", self->arguments, signature->names[i]),
                                signature->names[i], signature->types[i]));
    piece_append(body, piece_line(caller, "`pause(%s, &%s->%s, `SITE(`start), 0);", draft->stack,
                                  self->arguments, draft->link));
    if (dummy)
        piece_append(body, final_return(caller, dummy));
    return function_definition(head(self, "static ", signature, name, false, ""), body);
}

static const char *deferral(Glue *self, const Site *site, Node *above)
{
    Member *caller = site->caller;
    Draft *draft = self->draft;
    Arena *arena = draft->arena;
    Signature signature = signature_at(site, site->call->count - 1);
    const char *description = head(self, "", &signature, site->target->name, false, "");
    const char *name = declare_once(self, caller, site->branch, description, NULL);
    if (name)
        return name;
    name = draft_global_name(draft, arena_format(arena, "%s_later", site->target->name));
    const GPtrArray *all = g_hash_table_lookup(
        self->declared, arena_format(arena, "%s\n%s", caller->source->path, description));
    ((Known *)all->pdata[all->len - 1])->name = name;
    const char *record =
        draft_global_name(draft, arena_format(arena, "%s_call", site->target->name));
    const char *start =
        draft_global_name(draft, arena_format(arena, "%s_start", site->target->name));
    Node *fields = piece_list(caller, NODE_SEQUENCE,
                              piece_line(caller, "struct `link %s;", draft->link), NULL);
    for (uint32_t i = 0; i < signature.count; i++)
        piece_append(fields, piece_line(caller, "%s;",
                                        declarator_text(arena,
                                                        signature.types[i]->is_va_list
                                                            ? VA_LIST_PARAMETER
                                                            : signature.parameters[i],
                                                        signature.names[i])));
    Member *callee = site->callee;
    bool is_above = callee && callee->source == caller->source &&
                    callee->function->span.begin <= caller->function->span.begin;
    if (callee && callee->overflow_function && !is_above)
        piece_append(above, piece_within(piece_line(caller, "%s%s;", linkage(self, callee),
                                                    policy_overflow_head(callee, signature.result,
                                                                         signature.parameters)),
                                         site->branch, caller->branch));
    Node *text = piece_make(caller, NODE_OTHER,
                            arena_format(arena, "\nstruct %s {\n\t@\n};\n\n@\n\n@", record), fields,
                            starter(self, site, &signature, record, start),
                            deferrer(self, site, &signature, record, start, name), NULL);
    piece_append(above, piece_within(text, site->branch, caller->branch));
    return name;
}

const char *glue_call_start(Glue *self, const Site *site, Node *above)
{
    Draft *draft = self->draft;
    if (site->callee) {
        Signature signature = signature_at(site, site->target->parameter_count);
        declare_step(self, site->caller, site->branch, site->callee, &signature, above);
    }
    return site->is_deferred
               ? arena_format(draft->arena, "%s(%s", deferral(self, site, above), draft->stack)
               : arena_format(draft->arena, "%s(%s, 0", site->callee->step, draft->stack);
}

Node *glue_resumer(Glue *self, Member *member, const char *name)
{
    Draft *draft = self->draft;
    Signature signature = signature_of(member);
    GPtrArray *declarations = arena_list(draft->arena);
    GString *call = arena_string(draft->arena);
    g_string_printf(call, "%s(%s, %s", body_name(self, member), draft->stack, self->resumed);
    for (uint32_t i = 0; i < signature.count; i++)
        g_string_append_printf(
            call, ", %s",
            dummy_value(member, signature.types[i], signature.parameters[i], declarations));
    g_string_append(call, member->function->is_variadic ? ", 0)" : ")");
    Node *body = piece_list(member, NODE_BLOCK, NULL);
    piece_append_all(body, declarations);
    piece_append(body,
                 piece_unbraced(delivery(self, member, &signature, member->function, call->str)));
    return function_definition(glue_runner_head(self, name), body);
}

/* Declares and fills `value` by a call of the member's body, between va_start and va_end. */
static void append_body_call(Glue *self, Member *member, bool is_entry, GPtrArray *declarations,
                             Node *out)
{
    Draft *draft = self->draft;
    const Function *function = member->function;
    GString *call = arena_string(draft->arena);
    g_string_printf(call, "%s(%s%s, %s", body_name(self, member), is_entry ? "&" : "", draft->stack,
                    is_entry ? "0" : self->resumed);
    const char *last = NULL;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Local *parameter = member_parameter(member, i);
        last = !is_entry              ? parameter->name
               : parameter->head_name ? parameter->head_name
                                      : parameter->symbol->name;
        g_string_append_printf(
            call, ", %s",
            *last ? last
                  : dummy_value(member, parameter->type,
                                declarator_of(parameter, local_first_declared(parameter)),
                                declarations));
    }
    g_string_append_printf(call, function->is_variadic ? ", &%s)" : ")", self->arguments);
    if (function->is_variadic) {
        g_ptr_array_add(declarations, piece_line(member, "va_list %s;", self->arguments));
        piece_append(out, piece_line(member, "va_start(%s%s%s);", self->arguments, last ? ", " : "",
                                     last ? last : ""));
    }
    if (member_returns_value(member)) {
        g_ptr_array_add(
            declarations,
            piece_line(member, "%s;",
                       declarator_text(draft->arena, declarator_of_result(member), self->value)));
        piece_append(out, piece_assign(piece_text(member, "%s", self->value),
                                       piece_text(member, "%s", call->str), function->result));
    } else {
        piece_append(out, piece_line(member, "%s;", call->str));
    }
    if (function->is_variadic)
        piece_append(out, piece_line(member, "va_end(%s);", self->arguments));
}

static Node *body_of(Glue *self, Member *member, const GPtrArray *declarations, Node *statements)
{
    Node *body = piece_list(member, NODE_BLOCK, NULL);
    piece_append_all(body, declarations);
    piece_append(body, statements);
    if (member_returns_value(member))
        piece_append(body, final_return(member, self->value));
    return body;
}

Node *glue_variadic_step(Glue *self, Member *member)
{
    Signature signature = signature_of(member);
    GPtrArray *declarations = arena_list(self->draft->arena);
    Node *statements = piece_list(member, NODE_SEQUENCE, NULL);
    append_body_call(self, member, false, declarations, statements);
    return function_definition(
        head(self, linkage(self, member), &signature, member->step, true, ", ..."),
        body_of(self, member, declarations, statements));
}

Node *glue_stand_in(Glue *self, Member *member)
{
    Draft *draft = self->draft;
    Signature signature = signature_of(member);
    GString *call = arena_string(draft->arena);
    g_string_printf(call, "%s%s(", member_returns_value(member) ? "return " : "",
                    member->function->name);
    for (uint32_t i = 0; i < signature.count; i++)
        g_string_append_printf(call, "%s%s", i ? ", " : "", signature.names[i]);
    Node *body = piece_list(member, NODE_BLOCK, piece_line(member, "(void)%s;", draft->stack),
                            piece_line(member, "(void)%s;", self->resumed),
                            piece_line(member, "%s);", call->str), NULL);
    return piece_make(
        member, NODE_OTHER, "@\n@\n@",
        piece_line(member, "/* This definition was not rewritten, and is called natively. */"),
        piece_line(member, "struct `task;"),
        function_definition(glue_step_head(self, member), body), NULL);
}

static void declare_cycle(Glue *self, Member *member)
{
    Draft *draft = self->draft;
    if (declare_once(self, member, member->branch, "cycle", ""))
        return;
    const Member *first = draft->members->pdata[0];
    Node *text = piece_line(member, "`CYCLE(%s, %s, %zu, %s);", self->cycle,
                            text_quote(draft->arena, first->function->name), self->first_size,
                            policy_for(member));
    bool is_only_one = true;
    FOR_EACH (const Member, other, draft->members)
        is_only_one &=
            other->source == first->source && branch_is_within(other->branch, first->branch);
    if (!is_only_one)
        text = piece_make(member, NODE_OTHER,
                          arena_format(draft->arena,
                                       "#if !defined(%1$s_declared)\n#define "
                                       "%1$s_declared\n@\n#endif\n#ifdef %1$s_declared\n#endif",
                                       self->cycle),
                          text, NULL);
    member_insert_before(member, text);
}

void glue_write_entry(Glue *self, Member *member, Node *above)
{
    Draft *draft = self->draft;
    declare_cycle(self, member);
    Signature signature = signature_of(member);
    /* A function that never reads its variable arguments has had no need of the header. */
    if (member->function->is_variadic &&
        !g_hash_table_contains(member->function->unit->macros, "va_start"))
        piece_insert(above, 0, piece_line(member, "#include <stdarg.h>"));
    declare_step(self, member, member->branch, member, &signature, above);
    if (member->function->is_variadic)
        piece_append(above, piece_line(member, "%s;", glue_step_head(self, member)));
    if (above->count > 0)
        member_insert_before(member, above);

    GPtrArray *declarations = arena_list(draft->arena);
    g_ptr_array_add(declarations,
                    piece_line(member, "`TASK(%s, %zu);", draft->stack, self->first_size));
    const char *context = policy_context(member);
    Node *begin = piece_line(member, "`BEGIN(%s, %s, %s);", draft->stack, self->cycle,
                             context ? context : "0");
    Node *statements =
        piece_list(member, NODE_SEQUENCE, context ? policy_checked(begin) : begin, NULL);
    append_body_call(self, member, true, declarations, statements);
    piece_append(statements, piece_line(member, "`FINISH(%s, %s, %s%s);", draft->stack, self->cycle,
                                        member_returns_value(member) ? "&" : "",
                                        member_returns_value(member) ? self->value : "0"));
    if (member->function->symbol->is_noreturn)
        piece_append(statements, piece_forever(piece_list(member, NODE_BLOCK, NULL)));
    member_replace_body(member, body_of(self, member, declarations, statements));
}
