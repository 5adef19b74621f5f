/* Builds the graph in one walk. `current` is the step that control has just left, or NULL after a
 * jump. A join is made before the code that jumps to it and placed where it stands in the source.
 * Where the target of a jump is in doubt, every candidate gets an edge. */
#include "rewriters/analysis/flow.h"

typedef struct Edge {
    Step *from, *to;
} Edge;

/* An enclosing loop or switch. */
typedef struct Enclosure Enclosure;
struct Enclosure {
    Enclosure *outer;
    Step *after;
    Step *again;    /* of a loop */
    Step *dispatch; /* of a switch */
    unsigned alternative_depth;
    bool has_default;
    /* gcc and clang disagree on which loop a `break` in a loop's own header leaves. */
    bool is_in_header;
};

typedef struct Builder {
    Arena *arena;
    Flow *flow;
    GArray *edges;     /* Edge */
    GPtrArray *labels; /* Step */
    GArray *jumps;     /* Jump */
    Step *computed;    /* where every computed goto leads; NULL if there is none */
    Step *current;
    Enclosure *enclosure;
    unsigned alternative_depth;
} Builder;

typedef struct Jump {
    Step *from;
    const char *label; /* NULL for any */
} Jump;

static void visit(Builder *self, Node *node);

static Step *new_step(Builder *self, StepKind kind, Node *node)
{
    Step *step = ARENA_NEW(self->arena, Step, 1);
    step->kind = kind;
    step->node = node;
    return step;
}

static Step *new_join(Builder *self)
{
    return new_step(self, STEP_JOIN, NULL);
}

static void connect(Builder *self, Step *from, Step *to)
{
    if (!from)
        return;
    Edge edge = {from, to};
    g_array_append_val(self->edges, edge);
    from->successor_count++;
    to->predecessor_count++;
}

static Step *place(Builder *self, Step *step)
{
    step->index = self->flow->steps->len;
    g_ptr_array_add(self->flow->steps, step);
    if (step->kind == STEP_NODE)
        g_hash_table_insert(self->flow->step_of, step->node, step);
    connect(self, self->current, step);
    return self->current = step;
}

static Step *place_node(Builder *self, Node *node)
{
    return place(self, new_step(self, STEP_NODE, node));
}

static void jump(Builder *self, Step *to)
{
    connect(self, self->current, to);
    self->current = NULL;
}

static void may_jump_to_label(Builder *self, const char *label)
{
    Jump pending = {self->current, label};
    g_array_append_val(self->jumps, pending);
}

static bool is_literal(const Node *node)
{
    if (node->kind != NODE_CONSTANT || !node->has_value)
        return false;
    if (!node->begins_in_macro)
        return true;
    /* The `do ... while (0)` that wraps a macro's statements is no loop in any configuration. */
    const Node *parent = node->parent;
    return node->value == 0 && parent && parent->kind == NODE_DO && parent->begins_in_macro;
}

static void branch_on_value(Builder *self, Node *node, Step *if_true, Step *if_false)
{
    visit(self, node);
    Step *test = self->current;
    self->current = is_literal(node) && !node->value ? NULL : test;
    place(self, new_step(self, STEP_TRUE, node));
    jump(self, if_true);
    self->current = is_literal(node) && node->value ? NULL : test;
    place(self, new_step(self, STEP_FALSE, node));
    jump(self, if_false);
}

/* unrecurse: allow: follows the syntax tree, which is at most NODE_MAX_DEPTH deep */
static void branch(Builder *self, Node *node, Step *if_true, Step *if_false)
{
    node = node_unwrap(node);
    if (node->kind == NODE_EMPTY) {
        jump(self, if_true);
    } else if (node->kind == NODE_UNARY && node->op == OP_NOT) {
        branch(self, node->children[0], if_false, if_true);
    } else if (node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR)) {
        Step *right = new_join(self);
        branch(self, node->children[0], node->op == OP_AND ? right : if_true,
               node->op == OP_AND ? if_false : right);
        place(self, right);
        branch(self, node->children[1], if_true, if_false);
    } else {
        branch_on_value(self, node, if_true, if_false);
    }
}

static void visit_children(Builder *self, const Node *node)
{
    FOR_EACH_CHILD (child, node)
        visit(self, child);
}

/* `if` and `?:`. */
static void visit_choice(Builder *self, const Node *node, Step *after)
{
    Step *then = new_join(self), *otherwise = new_join(self);
    branch(self, node->children[0], then, otherwise);
    place(self, then);
    visit(self, node->children[1]);
    jump(self, after);
    place(self, otherwise);
    visit(self, node->children[2]);
    place(self, after);
}

static void visit_short_circuit(Builder *self, Node *node)
{
    Step *right = new_join(self), *after = new_step(self, STEP_NODE, node);
    branch(self, node->children[0], node->op == OP_AND ? right : after,
           node->op == OP_AND ? after : right);
    place(self, right);
    visit(self, node->children[1]);
    place(self, after);
}

/* Exactly one of the evaluated children runs. */
static void visit_one_of(Builder *self, const Node *node, Step *after)
{
    Step *fork = self->current;
    FOR_EACH_CHILD (child, node) {
        if (child->kind == NODE_UNEVALUATED)
            continue;
        self->current = fork;
        visit(self, child);
        jump(self, after);
    }
    place(self, after);
}

static void visit_loop(Builder *self, const Node *node)
{
    bool is_for = node->kind == NODE_FOR;
    if (is_for)
        visit(self, node->children[0]);
    Step *head = place(self, new_join(self));
    Enclosure loop = {.outer = self->enclosure, .after = new_join(self)};
    loop.again = node->kind == NODE_WHILE ? head : new_join(self);
    self->enclosure = &loop;
    if (node->kind == NODE_DO) {
        visit(self, node->children[0]);
        place(self, loop.again);
        loop.is_in_header = true;
        branch(self, node->children[1], head, loop.after);
    } else {
        Step *body = new_join(self);
        loop.is_in_header = true;
        branch(self, node->children[is_for], body, loop.after);
        if (is_for) {
            place(self, loop.again);
            visit(self, node->children[2]);
            jump(self, head);
        }
        loop.is_in_header = false;
        place(self, body);
        visit(self, node->children[node->count - 1]);
        jump(self, loop.again);
    }
    self->enclosure = loop.outer;
    place(self, loop.after);
}

static void visit_switch(Builder *self, const Node *node)
{
    visit(self, node->children[0]);
    Enclosure cases = {.outer = self->enclosure,
                       .after = new_join(self),
                       .dispatch = place(self, new_join(self)),
                       .alternative_depth = self->alternative_depth};
    cases.dispatch->label = node;
    self->enclosure = &cases;
    self->current = NULL;
    visit(self, node->children[1]);
    self->enclosure = cases.outer;
    if (!cases.has_default)
        connect(self, cases.dispatch, cases.after);
    place(self, cases.after);
}

static void visit_case(Builder *self, const Node *node)
{
    Step *label = place(self, new_join(self));
    label->label = node;
    Enclosure *cases = self->enclosure;
    while (cases && !cases->dispatch)
        cases = cases->outer;
    if (cases) {
        connect(self, cases->dispatch, label);
        /* A default under #if is not there in every configuration. */
        if (node->kind == NODE_DEFAULT && cases->alternative_depth == self->alternative_depth)
            cases->has_default = true;
    }
    visit(self, node->children[node->count - 1]);
}

static void leave_enclosure(Builder *self, const Node *node)
{
    for (const Enclosure *around = self->enclosure; around; around = around->outer) {
        Step *target = node->kind == NODE_BREAK ? around->after : around->again;
        if (!target)
            continue;
        connect(self, self->current, target);
        if (!around->is_in_header)
            break;
    }
    self->current = NULL;
}

static void visit_statement(Builder *self, Node *node)
{
    switch (node->kind) {
    case NODE_IF:
        visit_choice(self, node, new_join(self));
        break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        visit_loop(self, node);
        break;
    case NODE_SWITCH:
        visit_switch(self, node);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
        visit_case(self, node);
        break;
    case NODE_LABEL:
        g_ptr_array_add(self->labels, place_node(self, node));
        visit_children(self, node);
        break;
    case NODE_GOTO:
        may_jump_to_label(self, node->name);
        self->current = NULL;
        break;
    case NODE_COMPUTED_GOTO:
        visit_children(self, node);
        if (!self->computed)
            self->computed = new_join(self);
        jump(self, self->computed);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        leave_enclosure(self, node);
        break;
    case NODE_RETURN:
        visit_children(self, node);
        place_node(self, node);
        jump(self, self->flow->exit);
        break;
    case NODE_ASM:
        visit_children(self, node);
        place_node(self, node);
        /* libclang shows neither the `goto` of an asm goto nor its labels. */
        may_jump_to_label(self, NULL);
        break;
    case NODE_ALTERNATIVES:
        self->alternative_depth++;
        visit_one_of(self, node, new_join(self));
        self->alternative_depth--;
        break;
    case NODE_VARIABLE:
        for (uint32_t i = 1; i <= node->count; i++) /* the bounds, then the initializer */
            visit(self, node->children[i % node->count]);
        place_node(self, node);
        break;
    default:
        visit_children(self, node);
    }
}

static void visit(Builder *self, Node *node)
{
    if (!node_is_expression(node)) {
        visit_statement(self, node);
    } else if (node->kind == NODE_CONDITIONAL) {
        visit_choice(self, node, new_step(self, STEP_NODE, node));
    } else if (node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR)) {
        visit_short_circuit(self, node);
    } else if (node->kind == NODE_SELECTION) {
        visit_one_of(self, node, new_step(self, STEP_NODE, node));
    } else {
        if (node->kind != NODE_UNEVALUATED)
            visit_children(self, node);
        place_node(self, node);
        const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
        if (callee && callee->is_noreturn)
            self->current = NULL;
    }
}

static void resolve_jumps(Builder *self, const Node *body)
{
    if (self->computed) {
        self->current = NULL;
        place(self, self->computed);
        FOR_EACH_NODE (node, body)
            if (node->kind == NODE_LABEL_ADDRESS)
                may_jump_to_label(self, node->name);
    }
    if (self->jumps->len == 0)
        return;
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Step, label, self->labels) {
        GPtrArray *namesakes = g_hash_table_lookup(by_name, label->node->name);
        if (!namesakes)
            g_hash_table_insert(by_name, (void *)label->node->name, namesakes = g_ptr_array_new());
        g_ptr_array_add(namesakes, label);
    }
    for (guint i = 0; i < self->jumps->len; i++) {
        Jump pending = g_array_index(self->jumps, Jump, i);
        const GPtrArray *namesakes =
            pending.label ? g_hash_table_lookup(by_name, pending.label) : self->labels;
        if (namesakes)
            FOR_EACH (Step, label, namesakes)
                connect(self, pending.from, label);
    }
}

static void store_edges(const Builder *self)
{
    FOR_EACH (Step, step, self->flow->steps) {
        step->successors =
            ARENA_NEW(self->arena, Step *, step->successor_count + step->predecessor_count);
        step->predecessors = step->successors + step->successor_count;
        step->successor_count = step->predecessor_count = 0;
    }
    for (guint i = 0; i < self->edges->len; i++) {
        Edge edge = g_array_index(self->edges, Edge, i);
        edge.from->successors[edge.from->successor_count++] = edge.to;
        edge.to->predecessors[edge.to->predecessor_count++] = edge.from;
    }
}

static void mark_reachable(const Flow *flow)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    flow->entry->is_reachable = true;
    g_ptr_array_add(reached, flow->entry);
    FOR_EACH (Step, step, reached) {
        for (uint32_t i = 0; i < step->successor_count; i++) {
            Step *next = step->successors[i];
            if (!next->is_reachable)
                g_ptr_array_add(reached, next);
            next->is_reachable = true;
        }
    }
}

Flow *flow_build(Arena *arena, Node *body)
{
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    g_autoptr(GArray) jumps = g_array_new(false, false, sizeof(Jump));
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    flow->steps = arena_list(arena);
    flow->step_of = arena_map_by_address(arena);
    Builder self = {.arena = arena, .flow = flow, .edges = edges, .labels = labels, .jumps = jumps};

    flow->exit = new_join(&self);
    flow->entry = place(&self, new_join(&self));
    visit(&self, body);
    Step *last = self.current;
    resolve_jumps(&self, body);
    self.current = last;
    flow->end = place(&self, new_join(&self));
    place(&self, flow->exit);
    store_edges(&self);
    mark_reachable(flow);
    return flow;
}
