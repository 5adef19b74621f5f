#include "tool/explain/probing.h"

#include "rewriters/model/lexer.h"

#include <string.h>

typedef struct Insertion {
    uint32_t offset;
    int rank; /* at one offset, the text that closes comes first, innermost first */
    const char *text;
} Insertion;

static void insert(Prober *self, uint32_t offset, const char *text)
{
    Insertion insertion = {offset, (int)self->insertions->len + 1, text};
    g_array_append_val(self->insertions, insertion);
}

static void wrap(Prober *self, Span span, const char *before, const char *after)
{
    insert(self, span.begin, before);
    Insertion closing = {span.end, -(int)self->insertions->len, after};
    g_array_append_val(self->insertions, closing);
}

static int compare_insertions(const void *left, const void *right)
{
    const Insertion *first = left, *second = right;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return first->rank - second->rank;
}

static unsigned line_of(const Prober *self, uint32_t offset)
{
    return source_line(self->version->source, offset);
}

/* False where the node begins inside a macro that has already begun something else. */
static bool begins_apart(const Node *node)
{
    const Node *parent = node->parent;
    return node->span.begin > parent->span.begin &&
           (node->position == 0 ||
            node->span.begin >= parent->children[node->position - 1]->span.end);
}

static bool ends_apart(const Node *node)
{
    const Node *next = node_child(node->parent, node->position + 1);
    return !node->ends_in_macro || (node->span.end < node->parent->span.end &&
                                    (!next || node->span.end <= next->span.begin));
}

static const char *line_probe(Prober *self, const Node *node)
{
    return arena_format(self->arena, "urx_is_tracing && (%s1), urx_line(URX_NATIVE, %u)",
                        see_scope(self, node), line_of(self, node->span.begin));
}

static bool is_statement(const Node *node)
{
    const Node *parent = node->parent;
    return node->kind >= NODE_EXPRESSION_STATEMENT && node->kind <= NODE_ASM &&
           !(parent->kind == NODE_FOR && node->position == 0);
}

static void mark_unset(Prober *self, const Node *declaration)
{
    FOR_EACH_CHILD (variable, declaration)
        if (variable->kind == NODE_VARIABLE && !declaration->ends_in_macro &&
            starts_unset(variable->symbol))
            insert(self, declaration->span.end,
                   arena_format(self->arena, " urx_unset(&%s, sizeof %s);", variable->symbol->name,
                                variable->symbol->name));
}

static bool declares_value(const Node *declaration)
{
    FOR_EACH_CHILD (variable, declaration)
        if (variable->kind == NODE_VARIABLE && variable->symbol->kind == SYMBOL_AUTOMATIC &&
            variable->children[0]->kind != NODE_EMPTY)
            return true;
    return false;
}

static void probe_return(Prober *self, const Node *statement)
{
    const Node *value = statement->children[0];
    const Type *result = self->function->result;
    if (value->kind == NODE_EMPTY || result->kind == TYPE_VOID || !result->declarator.before ||
        !begins_apart(value) || !ends_apart(value))
        return;
    wrap(self, value->span, " ({ urx_result_type urx_value = (",
         arena_format(self->arena, "); urx_returning(%u, &urx_value); urx_value; })",
                      type_table_index(&self->types, result)));
}

static void probe_statement(Prober *self, const Node *node)
{
    const Node *condition = node_is_loop(node) ? node->children[node->kind != NODE_WHILE] : NULL;
    if (condition && condition->kind != NODE_EMPTY && !node->begins_in_macro &&
        begins_apart(condition)) {
        insert(self, condition->span.begin,
               arena_format(self->arena, "%s, ", line_probe(self, condition)));
        return;
    }
    if (node->kind == NODE_CASE || node->kind == NODE_DEFAULT || node->kind == NODE_LABEL ||
        !begins_apart(node))
        return;
    /* The else takes in the statement, so nothing need be closed after it. */
    if (node->kind != NODE_DECLARATION)
        insert(self, node->span.begin,
               arena_format(self->arena, "if (%s, 0) {} else ", line_probe(self, node)));
    else if (declares_value(node))
        insert(self, node->span.begin, arena_format(self->arena, "%s; ", line_probe(self, node)));
    if (node->kind == NODE_DECLARATION)
        mark_unset(self, node);
    if (node->kind == NODE_RETURN && self->probing == PROBE_CALLS)
        probe_return(self, node);
}

static void probe_statements(Prober *self)
{
    const Node *body = self->function->body;
    for (const Node *node = node_next(body, body); node;
         node = node_is_expression(node) ? node_after(node, body) : node_next(node, body))
        if (is_statement(node))
            probe_statement(self, node);
}

/* In C89 a call declares its callee, which then cannot be named anywhere else in the call. */
static bool is_implicit(const Prober *self, const Symbol *callee)
{
    FOR_EACH (const Function, function, self->function->unit->functions)
        if (callee->place.source == function->source &&
            span_holds(function->body->span, callee->place.offset))
            return true;
    return !callee->place.source;
}

static void probe_sites(Prober *self)
{
    g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Call, call, self->cycle->calls)
        if (strcmp(call->caller->name, self->function->name) == 0)
            g_hash_table_insert(sites, GUINT_TO_POINTER(call->node->span.end), (void *)call);
    FOR_EACH_NODE (node, self->function->body) {
        const Call *call = g_hash_table_lookup(sites, GUINT_TO_POINTER(node->span.end));
        if (node->kind != NODE_CALL || !call || call->is_opaque || node->begins_in_macro ||
            node->children[0]->ends_in_macro || call->node->span.begin != node->span.begin ||
            (node_callee(node) && is_implicit(self, node_callee(node))))
            continue;
        guint site = 0;
        g_ptr_array_find(self->cycle->calls, call, &site);
        wrap(self, node->children[0]->span, arena_format(self->arena, "(urx_site(%u), ", site),
             ")");
    }
}

static void probe_recursive(Prober *self)
{
    const Function *function = self->function;
    const Declarator *result = &function->result->declarator;
    uint32_t start = function->body->span.begin + 1;
    if (function->result->kind != TYPE_VOID && result->before)
        insert(self, start,
               arena_format(self->arena, "typedef %surx_result_type%s; ", result->before,
                            result->after));
    insert(self, start,
           arena_format(self->arena,
                        "int urx_call __attribute__((cleanup(urx_leave))) = "
                        "(urx_is_tracing && (%s1), urx_enter(URX_NATIVE, %d, %u)); ",
                        see_scope(self, function->body),
                        cycle_position(self->cycle, function->name),
                        line_of(self, function->name_offset)));
    probe_statements(self);
    probe_sites(self);
}

/* Whether `node` is a whole invocation of one of the support code's macros. */
static bool is_support(const Prober *self, const Node *node, const char *name)
{
    const Source *source = self->version->source;
    const Invocation *invocation =
        node->begins_in_macro ? source_invocation_at(source, node->span.begin) : NULL;
    if (!invocation || !node_is_expression(node) || node->span.end != invocation->span.end)
        return false;
    Lexer lexer = lexer_over(source->text, invocation->span);
    const char *macro = token_text(lexer_next(&lexer), self->arena);
    return g_str_has_suffix(macro, name) && !is_original_name(self, macro);
}

/* The one with the longest name that fits a label such as ENTER_IS_ODD. */
static const Function *member_entered_at(const Prober *self, const Node *label)
{
    const char *text = label->kind == NODE_CASE ? label->children[0]->name : NULL;
    const char *name = text ? strchr(text, '_') : NULL;
    const Function *found = self->cycle->members->pdata[0];
    size_t longest = 0;
    FOR_EACH (const Function, member, self->cycle->members) {
        size_t length = strlen(member->name);
        if (name && length > longest && g_ascii_strncasecmp(name + 1, member->name, length) == 0) {
            found = member;
            longest = length;
        }
    }
    return found;
}

/* `label` is the case at which the call begins. */
static void probe_push(Prober *self, const Node *node, const Node *label)
{
    const Function *member = member_entered_at(self, label);
    wrap(self, node->span, "({ __auto_type urx_frame = ",
         arena_format(self->arena,
                      "; urx_is_tracing && (urx_unset(urx_frame, sizeof *urx_frame), %s%s1); "
                      "urx_push(URX_NATIVE, %d, %u, sizeof *urx_frame); urx_frame; })",
                      see_scope(self, node), see_frame(self, node->type->target, member),
                      cycle_position(self->cycle, member->name), line_of(self, node->span.begin)));
}

/* A function with no push is left as it is. */
static void probe_loop(Prober *self)
{
    const Node *body = self->function->body;
    guint before = self->insertions->len, pushes = 0;
    insert(self, body->span.begin + 1, "urx_loop_begin(URX_NATIVE); ");
    probe_statements(self);
    for (const Node *node = body, *label = body; node;) {
        label = node->kind == NODE_CASE ? node : label;
        bool is_push = is_support(self, node, "_PUSH"), is_pop = is_support(self, node, "_POP");
        if (is_push)
            probe_push(self, node, label);
        if (is_pop)
            wrap(self, node->span,
                 arena_format(self->arena, "(urx_pop(%u), ", line_of(self, node->span.begin)), ")");
        pushes += is_push;
        node = is_push || is_pop ? node_after(node, body) : node_next(node, body);
    }
    if (!pushes)
        g_array_set_size(self->insertions, before);
}

/* A pointer into an array says nothing of its length, so the arrays that the run starts with are
 * named. */
static void probe_objects(Prober *self, const Function *start)
{
    FOR_EACH_NODE (node, start->body) {
        const Node *declaration = node->parent;
        if (node->kind == NODE_VARIABLE && node->symbol->type->kind == TYPE_ARRAY &&
            declaration->parent == start->body && !declaration->ends_in_macro) {
            const Symbol *array = node->symbol;
            mark_unset(self, declaration);
            insert(self, declaration->span.end,
                   arena_format(self->arena, " %s0;",
                                see(self, "URX_OBJECT", array->name, array->type, array->name,
                                    starts_unset(array))));
        }
        if (node->kind == NODE_COMPOUND_LITERAL && node->type->kind == TYPE_ARRAY &&
            start == self->version->call && !node->begins_in_macro && !node->ends_in_macro)
            wrap(self, node->span,
                 arena_format(self->arena,
                              "(*(__typeof__(%s) *)urx_see(URX_OBJECT, \"array\", %u, ",
                              source_text(start->source, node->span, self->arena),
                              type_table_index(&self->types, node->type)),
                 ", 0))");
    }
}

static void probe_start(Prober *self)
{
    const Version *version = self->version;
    const Node *value = version->call ? version_call_expression(version) : NULL;
    if (value && value->type->kind != TYPE_VOID && value->type->kind != TYPE_ARRAY)
        wrap(self, value->span, "{ __auto_type urx_value = ",
             arena_format(self->arena, "; urx_result(%u, &urx_value); }",
                          type_table_index(&self->types, value->type)));
    FOR_EACH (const Function, function, version->unit->functions)
        if (strcmp(function->name, value ? CALL_FUNCTION : "main") == 0 &&
            function->source == version->source && cycle_position(self->cycle, function->name) < 0)
            probe_objects(self, function);
}

static GString *apply(Prober *self)
{
    const Source *source = self->version->source;
    GString *out = arena_string(self->arena);
    g_array_sort(self->insertions, compare_insertions);
    uint32_t copied = 0;
    for (guint i = 0; i < self->insertions->len; i++) {
        const Insertion *insertion = &g_array_index(self->insertions, Insertion, i);
        g_string_append_len(out, source->text + copied, insertion->offset - copied);
        g_string_append(out, insertion->text);
        copied = insertion->offset;
    }
    g_string_append_len(out, source->text + copied, source->length - copied);
    g_string_append_c(out, '\n');
    type_table_write(&self->types, out);
    return out;
}

GString *instrument(Arena *arena, const Version *version, const Cycle *cycle, Probing probing)
{
    Prober self = {.arena = arena,
                   .version = version,
                   .cycle = cycle,
                   .probing = probing,
                   .types = type_table_new(arena),
                   .insertions = arena_array(arena, sizeof(Insertion))};
    find_globals(&self);
    FOR_EACH (const Function, function, version->functions) {
        self.function = function;
        if (probing == PROBE_LEVELS)
            insert(&self, function->body->span.begin + 1, "urx_level(URX_NATIVE); ");
        else if (probing == PROBE_CALLS)
            probe_recursive(&self);
        else
            probe_loop(&self);
    }
    probe_start(&self);
    return apply(&self);
}
