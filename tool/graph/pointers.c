/* Each variable, field and function result has a cell: the set of functions that it may hold. An
 * array shares the cell of its elements and a pointer that of its pointee. A field's cell is shared
 * by all objects of its record, except for variables whose contents are known: constant tables,
 * and structs that are only ever used field by field. Types never add a target. */
#include "tool/graph/pointers.h"

#include "rewriters/model/lexer.h"
#include "tool/graph/cells.h"
#include "tool/graph/comparisons.h"

#include <string.h>

/* A field of a named variable. */
typedef struct OwnField {
    Entity variable, field;
    bool is_const;
} OwnField;

typedef struct Site {
    const Function *caller;
    const Node *node;
    bool is_opaque;
    GHashTable *calls; /* Function to TracedCall */
} Site;

typedef struct Tracer {
    Arena *arena, *scratch;
    Linker *linker;
    Cells *cells;
    Comparisons *comparisons;
    const Unit *unit;
    const Function *function; /* NULL in a file-scope initializer */
    GArray *own_fields;       /* OwnField */
    GHashTable *exposed;      /* the set of variables that are used other than field by field */
    GHashTable *copies;       /* the set of those that start as a copy of another object */
    GPtrArray *pending;       /* Node, for `gather` */
    GPtrArray *sources;       /* Cell, from `gather` */
    GPtrArray *traced;        /* TracedCall */
} Tracer;

static bool may_hold_function(const Type *type)
{
    const Type *inner = type;
    while ((inner->kind == TYPE_POINTER || inner->kind == TYPE_ARRAY) && inner->target)
        inner = inner->target;
    return inner->kind == TYPE_FUNCTION || inner->kind == TYPE_UNKNOWN ||
           inner->kind == TYPE_POINTER || (inner->kind == TYPE_VOID && inner != type);
}

/* Whether `node` selects a part of its first child without following a pointer. */
static bool selects_part(const Node *node)
{
    return node->kind == NODE_PARENTHESES || (node->kind == NODE_MEMBER && node->op == OP_NONE) ||
           (node->kind == NODE_SUBSCRIPT && node->children[0]->type->kind == TYPE_ARRAY);
}

static const Symbol *variable_around(const Node *node)
{
    while (selects_part(node))
        node = node->children[0];
    return node->kind == NODE_NAME ? node->symbol : NULL;
}

static Cell *variable_cell(Tracer *self, const Symbol *variable)
{
    return cells_get(self->cells, linker_entity(self->linker, self->unit, variable), NULL);
}

static Cell *field_cell(Tracer *self, const Symbol *variable, const Node *node)
{
    Entity field = linker_field(self->linker, self->unit, node);
    if (!variable || variable->kind == SYMBOL_PARAMETER)
        return cells_get(self->cells, field, NULL);
    OwnField own = {linker_entity(self->linker, self->unit, variable), field,
                    variable->type->is_const};
    g_array_append_val(self->own_fields, own);
    return cells_get(self->cells, own.variable, field);
}

static void gather_name(Tracer *self, const Node *name)
{
    const Symbol *symbol = name->symbol;
    if (!symbol || symbol->kind > SYMBOL_FUNCTION)
        return;
    if (symbol->kind != SYMBOL_FUNCTION)
        g_ptr_array_add(self->sources, variable_cell(self, symbol));
    /* Without its header, a function of another file looks like a variable. */
    if (symbol->kind != SYMBOL_FUNCTION && (self->unit->is_typed || symbol->place.source))
        return;
    for (const Definition *named = linker_resolve(self->linker, self->unit, symbol); named;
         named = named->next) {
        Cell *constant = cells_get(self->cells, named->function, named->function);
        cells_add(self->cells, constant, named->function, NULL);
        g_ptr_array_add(self->sources, constant);
    }
}

static void gather_result(Tracer *self, const Node *call)
{
    const Symbol *callee = node_callee(call);
    if (!callee) {
        g_ptr_array_add(self->sources, cells_get(self->cells, call, NULL));
        return;
    }
    for (const Definition *named = linker_resolve(self->linker, self->unit, callee); named;
         named = named->next)
        g_ptr_array_add(self->sources, cells_get(self->cells, named->function, NULL));
}

static void gather_children(Tracer *self, const Node *node, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end && i < node->count; i++)
        g_ptr_array_add(self->pending, node->children[i]);
}

static void gather_one(Tracer *self, const Node *node)
{
    switch (node->kind) {
    case NODE_NAME:
        gather_name(self, node);
        break;
    case NODE_MEMBER:
        g_ptr_array_add(self->sources, field_cell(self, variable_around(node), node));
        /* Without types, the elements of an initializer have no fields and stay with the object. */
        gather_children(self, node, 0, !self->unit->is_typed);
        break;
    case NODE_CALL:
        gather_result(self, node);
        break;
    case NODE_CONDITIONAL:
        gather_children(self, node, node->children[1]->kind != NODE_EMPTY, 3);
        break;
    case NODE_BINARY:
        if (node->op == OP_COMMA || node->op == OP_ADD || node->op == OP_SUBTRACT)
            gather_children(self, node, node->op == OP_COMMA, 2);
        break;
    case NODE_ASSIGNMENT:
        gather_children(self, node, 1, 2);
        break;
    case NODE_SUBSCRIPT:
        gather_children(self, node, 0, self->unit->is_typed ? 2 : 1);
        break;
    case NODE_BLOCK: /* of a statement expression */
        gather_children(self, node, node->count - 1, node->count);
        break;
    case NODE_UNEVALUATED:
        break;
    default:
        if (node_is_expression(node) || node->kind == NODE_EXPRESSION_STATEMENT)
            gather_children(self, node, 0, node->count);
    }
}

/* Sets `sources` to the cells that the value of `expression` may come from. */
static void gather(Tracer *self, const Node *expression)
{
    g_ptr_array_set_size(self->sources, 0);
    g_ptr_array_add(self->pending, (void *)expression);
    while (self->pending->len) {
        const Node *node = g_ptr_array_steal_index(self->pending, self->pending->len - 1);
        if (!node_is_expression(node) || node->kind == NODE_ELEMENT || !node->type ||
            may_hold_function(node->type))
            gather_one(self, node);
    }
}

static void include_sources(Tracer *self, Cell *to, Passage passage)
{
    FOR_EACH (Cell, from, self->sources)
        cells_include(self->cells, from, to, passage, self->function);
}

static Passage passage_into(const Symbol *variable)
{
    return symbol_is_local(variable) ? PASSAGE_LOCAL : PASSAGE_STORE;
}

static void trace_assignment(Tracer *self, const Node *assignment)
{
    gather(self, assignment->children[1]);
    if (self->sources->len == 0)
        return;
    const Node *whole = node_unwrap(assignment->children[0]), *target = whole;
    while (target->kind == NODE_SUBSCRIPT || target->kind == NODE_UNARY ||
           target->kind == NODE_CAST || target->kind == NODE_BINARY)
        target = node_unwrap(target->children[0]);
    if (target->kind == NODE_MEMBER)
        include_sources(self, field_cell(self, variable_around(target), target), PASSAGE_STORE);
    else if (target->kind == NODE_NAME && target->symbol)
        include_sources(self, variable_cell(self, target->symbol),
                        target == whole ? passage_into(target->symbol) : PASSAGE_STORE);
}

/* `variable` is NULL for a compound literal. */
static void trace_initializer(Tracer *self, const Symbol *variable, const Node *root)
{
    for (const Node *node = root; node;) {
        if (node->kind == NODE_INITIALIZER_LIST || node->kind == NODE_ELEMENT) {
            node = node_next(node, root);
            continue;
        }
        if (variable && node_is_expression(node) && node->type->kind == TYPE_RECORD)
            g_hash_table_add(self->copies,
                             (void *)linker_entity(self->linker, self->unit, variable));
        const Node *element = node;
        while (element != root && !(element->kind == NODE_ELEMENT && element->symbol))
            element = element->parent;
        gather(self, node);
        if (self->sources->len && element != root)
            include_sources(self, field_cell(self, variable, element), PASSAGE_STORE);
        else if (self->sources->len && variable)
            include_sources(self, variable_cell(self, variable), passage_into(variable));
        node = node_after(node, root);
    }
}

static void trace_arguments(Tracer *self, const Node *call, const Function *callee, Passage passage)
{
    for (uint32_t i = 0; i < callee->parameter_count && i + 1 < call->count; i++) {
        const Node *argument = node_unwrap(call->children[i + 1]);
        gather(self, argument);
        if (self->sources->len == 0)
            continue;
        Cell *parameter = cells_get(self->cells, callee->variables->pdata[i], NULL);
        include_sources(self, parameter, passage);
        bool may_be_filled_in = argument->kind == NODE_UNARY && argument->op == OP_ADDRESS &&
                                argument->children[0]->type->kind == TYPE_POINTER;
        if (may_be_filled_in)
            FOR_EACH (Cell, variable, self->sources)
                cells_include(self->cells, parameter, variable, PASSAGE_STORE, NULL);
    }
}

/* Whether a library function calls its argument before it returns, unlike signal or atexit. */
static bool calls_back(const char *name)
{
    return word_is_any(name, "qsort qsort_r qsort_s bsearch bsearch_s heapsort mergesort lfind "
                             "lsearch tsearch tfind tdelete twalk twalk_r tdestroy ftw nftw ftw64 "
                             "nftw64 scandir scandirat glob dl_iterate_phdr sqlite3_exec") ||
           strstr(name, "foreach") || strstr(name, "for_each") || strstr(name, "_sort") ||
           strstr(name, "_traverse");
}

static void add_site(Tracer *self, const Node *call, const Node *pointer)
{
    gather(self, pointer);
    if (self->sources->len == 0)
        return;
    Site *site = ARENA_NEW(self->scratch, Site, 1);
    *site = (Site){self->function, call, pointer->position > 0, NULL};
    Cell *called = cells_get(self->cells, site, NULL);
    called->call = site;
    include_sources(self, called, PASSAGE_LOCAL);
}

static void trace_call(Tracer *self, const Node *call)
{
    const Symbol *callee = node_callee(call);
    const Definition *named = callee ? linker_resolve(self->linker, self->unit, callee) : NULL;
    if (!callee)
        add_site(self, call, call->children[0]);
    else if (!named && calls_back(callee->name))
        for (uint32_t i = 1; i < call->count; i++)
            add_site(self, call, call->children[i]);
    for (; named; named = named->next)
        trace_arguments(self, call, named->function, PASSAGE_ARGUMENT);
}

static void note_exposure(Tracer *self, const Node *name)
{
    TypeKind kind = name->type->kind;
    if (!name->symbol || name->symbol->kind > SYMBOL_STATIC ||
        (kind != TYPE_RECORD && kind != TYPE_ARRAY && kind != TYPE_UNKNOWN))
        return;
    const Node *part = name;
    while (part->parent && part->position == 0 && selects_part(part->parent))
        part = part->parent;
    bool is_addressed = part->parent && part->parent->op == OP_ADDRESS;
    bool is_scalar = type_is_scalar(part->type) ||
                     (part->type->kind == TYPE_UNKNOWN && part->kind == NODE_MEMBER);
    if (is_addressed || !is_scalar)
        g_hash_table_add(self->exposed,
                         (void *)linker_entity(self->linker, self->unit, name->symbol));
}

static void trace_tree(Tracer *self, const Node *root)
{
    for (const Node *node = root; node; node = node_next_evaluated(node, root)) {
        if (node->kind == NODE_NAME) {
            note_exposure(self, node);
        } else if (node->kind == NODE_ASSIGNMENT && node->op == OP_NONE) {
            trace_assignment(self, node);
        } else if (node->kind == NODE_VARIABLE || node->kind == NODE_COMPOUND_LITERAL) {
            trace_initializer(self, node->kind == NODE_VARIABLE ? node->symbol : NULL,
                              node_child(node, 0));
        } else if (node->kind == NODE_CALL && self->function) {
            trace_call(self, node);
        } else if (node->kind == NODE_RETURN && self->function) {
            gather(self, node->children[0]);
            if (self->sources->len)
                include_sources(self, cells_get(self->cells, self->function, NULL), PASSAGE_STORE);
        }
    }
}

static void share_exposed_fields(Tracer *self)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->own_fields->len; i++) {
        OwnField use = g_array_index(self->own_fields, OwnField, i);
        Cell *own = cells_get(self->cells, use.variable, use.field);
        if (!g_hash_table_add(done, own))
            continue;
        Cell *shared = cells_get(self->cells, use.field, NULL);
        bool is_exposed = g_hash_table_contains(self->exposed, use.variable);
        if (is_exposed)
            cells_include(self->cells, own, shared, PASSAGE_STORE, NULL);
        if ((is_exposed && !use.is_const) || g_hash_table_contains(self->copies, use.variable))
            cells_include(self->cells, shared, own, PASSAGE_STORE, NULL);
    }
}

/* A callee that would lack arguments is not what the program means to call. */
static bool accepts(const Function *callee, const Node *call)
{
    return call->count - 1 >= callee->parameter_count || callee->is_old_style;
}

static TracedCall *add_call(Tracer *self, Site *site, const Function *callee)
{
    TracedCall *traced = ARENA_NEW(self->arena, TracedCall, 1);
    traced->call = (Call){site->caller, callee, site->node, true, site->is_opaque};
    traced->origins = arena_list(self->arena);
    g_hash_table_insert(site->calls, (void *)callee, traced);
    g_ptr_array_add(self->traced, traced);
    if (!site->is_opaque) {
        self->function = site->caller;
        self->unit = site->caller->unit;
        trace_arguments(self, site->node, callee, PASSAGE_INDIRECT);
        cells_include(self->cells, cells_get(self->cells, callee, NULL),
                      cells_get(self->cells, site->node, NULL), PASSAGE_STORE, NULL);
    }
    return traced;
}

static void reach_site(Tracer *self, const Target *target)
{
    Site *site = target->cell->call;
    if (!site->is_opaque &&
        (!accepts(target->function, site->node) ||
         comparisons_rule_out(self->comparisons, site->caller, site->node, target->function)))
        return;
    if (!site->calls)
        site->calls = arena_map_by_address(self->scratch);
    TracedCall *traced = g_hash_table_lookup(site->calls, target->function);
    if (!traced)
        traced = add_call(self, site, target->function);
    if (!target->origin)
        traced->origins = NULL;
    else if (traced->origins)
        g_ptr_array_add(traced->origins, (void *)target->origin);
}

GPtrArray *pointers_trace(Arena *arena, Linker *linker, const GPtrArray *units,
                          const GPtrArray *functions)
{
    g_autoptr(Arena) scratch = arena_new();
    Tracer self = {.arena = arena,
                   .scratch = scratch,
                   .linker = linker,
                   .cells = cells_new(scratch),
                   .comparisons = comparisons_new(scratch),
                   .own_fields = arena_array(scratch, sizeof(OwnField)),
                   .exposed = arena_map_by_address(scratch),
                   .copies = arena_map_by_address(scratch),
                   .pending = arena_list(scratch),
                   .sources = arena_list(scratch),
                   .traced = arena_list(arena)};
    FOR_EACH (Unit, unit, units) {
        self.unit = unit;
        FOR_EACH (Symbol, global, unit->globals) {
            trace_initializer(&self, global, global->initializer);
            trace_tree(&self, global->initializer);
        }
    }
    FOR_EACH (Function, function, functions) {
        self.unit = function->unit;
        self.function = function;
        trace_tree(&self, function->body);
    }
    share_exposed_fields(&self);
    for (const Target *target; (target = cells_spread(self.cells));)
        reach_site(&self, target);
    return self.traced;
}
