/* Statements. The grammar hangs all statements up to the next case under a label, where C hangs
 * one, so a block's labels are first laid flat and then each takes the statement after it. */
#include "tool/parse/treesitter/builder.h"

Node *builder_node(Builder *self, NodeKind kind, const Syntax *syntax)
{
    Node *node = builder_absent(self, syntax->first->origin.begin);
    node->kind = kind;
    node->span.end = MAX(syntax->last->origin.end, node->span.begin);
    node->begins_in_macro = syntax->first->spelling != SPELLED_PLAINLY;
    node->ends_in_macro = syntax->last->spelling != SPELLED_PLAINLY;
    return node;
}

Node *builder_absent(Builder *self, uint32_t offset)
{
    Node *node = ARENA_NEW(self->arena, Node, 1);
    node->span = (Span){offset, offset};
    node->type = node->converted = &builder_unknown_type;
    return node;
}

void builder_adopt(Builder *self, Node *node, guint mark)
{
    node_take_children(node, self->arena, self->nodes, mark);
}

void builder_set_name(Builder *self, Node *node, const Lexeme *name)
{
    node->name = node->symbol ? node->symbol->name : token_text(name->token, self->arena);
    node->spelling = name->spelling;
    node->name_offset = name->name_offset;
}

static void push_expression(Builder *self, const Syntax *syntax, uint32_t otherwise)
{
    g_ptr_array_add(self->nodes,
                    syntax ? builder_expression(self, syntax) : builder_absent(self, otherwise));
}

static void push_statement(Builder *self, const Syntax *syntax, uint32_t otherwise)
{
    g_ptr_array_add(self->nodes,
                    syntax ? builder_statement(self, syntax) : builder_absent(self, otherwise));
}

static void push_condition(Builder *self, const Syntax *statement)
{
    const Syntax *condition = syntax_field(statement, FIELD_CONDITION);
    if (condition && condition->child && condition->child->kind != SYNTAX_COMPOUND_STATEMENT)
        condition = condition->child;
    g_ptr_array_add(self->nodes, condition ? builder_expression(self, condition)
                                           : builder_node(self, NODE_OTHER, statement));
}

static bool is_label(const Syntax *syntax)
{
    return syntax->kind == SYNTAX_CASE_STATEMENT || syntax->kind == SYNTAX_LABELED_STATEMENT;
}

/* A label whose statement is yet to come: an empty span at its end holds the place. */
static Node *open_label(Builder *self, const Syntax *syntax, const Syntax **rest)
{
    const Syntax *head =
        syntax->kind == SYNTAX_CASE_STATEMENT ? syntax_field(syntax, FIELD_VALUE) : syntax->child;
    NodeKind kind = syntax->kind == SYNTAX_LABELED_STATEMENT ? NODE_LABEL
                    : head                                   ? NODE_CASE
                                                             : NODE_DEFAULT;
    *rest = head ? head->next : syntax->child;
    Node *node = builder_node(self, kind, syntax);
    guint mark = self->nodes->len;
    if (kind == NODE_LABEL) {
        builder_set_name(self, node, syntax->first);
    } else if (kind == NODE_CASE) {
        bool is_range =
            head->child && head->child->next && token_is(head->child->last[1].token, "...");
        push_expression(self, is_range ? head->child : head, 0);
        push_expression(self, is_range ? head->child->next : NULL, head->last->origin.end);
    }
    push_statement(self, NULL, node->span.end);
    builder_adopt(self, node, mark);
    return node;
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
static void push_flat(Builder *self, const Syntax *syntax)
{
    if (!is_label(syntax) && syntax->kind != SYNTAX_ERROR) {
        push_statement(self, syntax, 0);
        return;
    }
    const Syntax *rest = syntax->child;
    if (is_label(syntax))
        g_ptr_array_add(self->nodes, open_label(self, syntax, &rest));
    for (; rest; rest = rest->next)
        push_flat(self, rest);
}

static void close_labels(Builder *self, guint mark)
{
    Node **nodes = (Node **)self->nodes->pdata;
    guint kept = self->nodes->len, run = 0;
    for (guint i = kept; i-- > mark;) {
        Node *node = nodes[i];
        bool is_open = node->kind >= NODE_CASE && node->kind <= NODE_LABEL;
        /* A run of labels nests, so a very long one is cut by an empty statement. */
        run = is_open && kept < self->nodes->len ? (run + 1) % (NODE_MAX_DEPTH / 16) : 0;
        if (run) {
            Node *statement = node->children[node->count - 1] = nodes[kept++];
            statement->parent = node;
            statement->position = node->count - 1;
            node->span.end = MAX(statement->span.end, node->span.begin);
            node->ends_in_macro = statement->ends_in_macro;
        }
        nodes[--kept] = node;
    }
    g_ptr_array_remove_range(self->nodes, mark, kept - mark);
}

void builder_push_statements(Builder *self, const Syntax *first)
{
    guint mark = self->nodes->len;
    for (; first && first->field != FIELD_ALTERNATIVE; first = first->next)
        if (first->field != FIELD_CONDITION)
            push_flat(self, first);
    close_labels(self, mark);
}

static void push_branches(Builder *self, const Syntax *conditional)
{
    uint32_t end = conditional->last->origin.begin;
    bool has_else = false;
    for (const Syntax *branch = conditional; branch || !has_else;) {
        const Syntax *next = syntax_field(branch, FIELD_ALTERNATIVE);
        Node *sequence = builder_absent(self, branch ? branch->first->origin.end : end);
        sequence->kind = NODE_SEQUENCE;
        sequence->span.end = MAX(next ? next->first->origin.begin : end, sequence->span.begin);
        guint mark = self->nodes->len;
        builder_push_statements(self, branch ? branch->child : NULL);
        builder_adopt(self, sequence, mark);
        g_ptr_array_add(self->nodes, sequence);
        has_else = !branch || branch->kind == SYNTAX_PREPROC_ELSE;
        branch = next;
    }
}

static void push_for_parts(Builder *self, const Syntax *loop)
{
    const Syntax *start = syntax_field(loop, FIELD_INITIALIZER),
                 *condition = syntax_field(loop, FIELD_CONDITION);
    const Lexeme *separator =
        !start ? loop->first + 2 : start->last + (start->kind != SYNTAX_DECLARATION);
    separator = MIN(separator, loop->last);
    if (start && start->kind != SYNTAX_DECLARATION) {
        Syntax value = *start;
        value.next = NULL;
        push_statement(self,
                       &(Syntax){SYNTAX_EXPRESSION_STATEMENT, FIELD_NONE, start->first, separator,
                                 &value, NULL},
                       0);
    } else {
        push_statement(self, start, separator->origin.begin);
    }
    separator = MIN((condition ? condition->last : separator) + 1, loop->last);
    push_expression(self, condition, separator->origin.begin);
    push_expression(self, syntax_field(loop, FIELD_UPDATE),
                    MIN(separator + 1, loop->last)->origin.begin);
    push_statement(self, syntax_field(loop, FIELD_BODY), loop->last->origin.end);
}

static NodeKind push_expression_statement(Builder *self, const Syntax *syntax)
{
    const Syntax *expression = syntax->child;
    if (!expression)
        return NODE_EMPTY;
    if (expression->kind != SYNTAX_GNU_ASM_EXPRESSION) {
        push_expression(self, expression, 0);
        return NODE_EXPRESSION_STATEMENT;
    }
    FOR_EACH_SYNTAX (list, expression)
        FOR_EACH_SYNTAX (operand, list)
            if (syntax_field(operand, FIELD_VALUE))
                push_expression(self, syntax_field(operand, FIELD_VALUE), 0);
    return NODE_ASM;
}

static NodeKind push_parts(Builder *self, Node *node, const Syntax *syntax)
{
    uint32_t end = node->span.end;
    const Syntax *otherwise = syntax_field(syntax, FIELD_ALTERNATIVE);
    switch (syntax->kind) {
    case SYNTAX_COMPOUND_STATEMENT:
        builder_push_statements(self, syntax->child);
        return NODE_BLOCK;
    case SYNTAX_EXPRESSION_STATEMENT:
        return push_expression_statement(self, syntax);
    case SYNTAX_IF_STATEMENT:
        push_condition(self, syntax);
        push_statement(self, syntax_field(syntax, FIELD_CONSEQUENCE), end);
        push_statement(self, otherwise ? otherwise->child : NULL, end);
        return NODE_IF;
    case SYNTAX_WHILE_STATEMENT:
    case SYNTAX_SWITCH_STATEMENT:
        push_condition(self, syntax);
        push_statement(self, syntax_field(syntax, FIELD_BODY), end);
        return syntax->kind == SYNTAX_WHILE_STATEMENT ? NODE_WHILE : NODE_SWITCH;
    case SYNTAX_DO_STATEMENT:
        push_statement(self, syntax_field(syntax, FIELD_BODY), end);
        push_condition(self, syntax);
        return NODE_DO;
    case SYNTAX_FOR_STATEMENT:
        push_for_parts(self, syntax);
        return NODE_FOR;
    case SYNTAX_GOTO_STATEMENT:
        builder_set_name(self, node, syntax->child ? syntax->child->first : syntax->last);
        return NODE_GOTO;
    case SYNTAX_BREAK_STATEMENT:
        return NODE_BREAK;
    case SYNTAX_CONTINUE_STATEMENT:
        return NODE_CONTINUE;
    case SYNTAX_RETURN_STATEMENT: {
        bool is_jump = syntax->child && token_is(syntax->first->token, "goto");
        push_expression(self, is_jump ? syntax->child->child : syntax->child,
                        syntax->first->origin.end);
        return is_jump ? NODE_COMPUTED_GOTO : NODE_RETURN;
    }
    case SYNTAX_PREPROC_IF:
        push_branches(self, syntax);
        return NODE_ALTERNATIVES;
    case SYNTAX_CASE_STATEMENT:
    case SYNTAX_LABELED_STATEMENT: {
        guint mark = self->nodes->len;
        push_flat(self, syntax);
        close_labels(self, mark);
        return NODE_SEQUENCE;
    }
    default:
        self->has_guessed = true;
        if (syntax->kind == SYNTAX_FUNCTION_DEFINITION) /* most often a loop macro, misread */
            builder_push_statements(self, syntax_field(syntax, FIELD_BODY));
        if (syntax->kind < SYNTAX_IDENTIFIER || syntax->kind > SYNTAX_GNU_ASM_EXPRESSION)
            return NODE_SEQUENCE;
        push_expression(self, syntax, 0);
        return NODE_EXPRESSION_STATEMENT;
    }
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
Node *builder_statement(Builder *self, const Syntax *syntax)
{
    if (syntax->kind == SYNTAX_DECLARATION || syntax->kind == SYNTAX_TYPE_DEFINITION ||
        (syntax->kind >= SYNTAX_STRUCT_SPECIFIER && syntax->kind <= SYNTAX_ENUM_SPECIFIER))
        return builder_declaration(self, syntax);
    Node *node = builder_node(self, NODE_EMPTY, syntax);
    GPtrArray *scope = self->context.scope;
    guint mark = self->nodes->len, outer_names = scope ? scope->len : 0;
    node->kind = push_parts(self, node, syntax);
    if (scope && (node->kind == NODE_BLOCK || node->kind == NODE_FOR))
        g_ptr_array_set_size(scope, (gint)outer_names);
    builder_adopt(self, node, mark);
    return node;
}
