#include "rewriters/lowering/order.h"

#include "rewriters/analysis/effects.h"

uint32_t piece_offset(const Node *node)
{
    for (const Node *part = node; part; part = node_next(part, node)) {
        if (!piece_of(part)->is_made)
            return part->span.begin;
        if (piece_of(part)->slot.end)
            return piece_of(part)->slot.begin;
    }
    return piece_of(node)->member->function->span.begin;
}

bool piece_has_sure_type(const Node *expression)
{
    FOR_EACH_NODE (node, expression) {
        Local *local = node->kind == NODE_NAME ? piece_local(node) : NULL;
        if (!local || local->is_temporary || expression->kind == NODE_CALL)
            continue;
        Tokens tokens = local->member->tokens;
        const Node *variable = local_first_declared(local)->variable;
        int name =
            tokens_find(tokens, variable ? variable->name_offset : local->symbol->place.offset);
        Macro *macro = macros_find_token(
            local->member->macros, tokens_at(tokens, name - 1 - tokens_is(tokens, name - 1, "*")));
        if (local->declarations->len > 1 || (macro && macro->definitions->len > 0 &&
                                             macros_facts(local->member->macros, macro)->varies))
            return false;
    }
    return expression->type->identity != NULL;
}

static bool is_variable(const Node *operand)
{
    const Node *name = node_unwrap(operand);
    return name->kind == NODE_NAME && name->type->size == operand->converted->size &&
           !name->type->is_volatile;
}

static bool gcc_reverses(const Node *node)
{
    if (node->kind == NODE_ASSIGNMENT) {
        /* Only a call whose value is stored as it is comes after the target's address. */
        const Node *value = node_unwrap(node->children[1]);
        return node->op != OP_NONE || value->kind != NODE_CALL ||
               !type_equals(value->type, node->type);
    }
    /* Its folder puts a variable last wherever operands can be swapped. */
    bool can_swap = node->op == OP_ADD || node->op == OP_MULTIPLY ||
                    (node->op >= OP_LESS && node->op <= OP_BIT_OR);
    return node->kind == NODE_BINARY && can_swap && node->type->kind != TYPE_POINTER &&
           is_variable(node->children[0]) && !is_variable(node->children[1]);
}

uint32_t operand_in_turn(const Node *node, uint32_t turn)
{
    bool is_gcc = piece_of(node)->member->function->unit->compiler == COMPILER_GCC;
    if (node->kind == NODE_CALL)
        return is_gcc && turn > 0 ? node->count - turn : turn;
    bool reverses = is_gcc ? gcc_reverses(node)
                           : node->kind == NODE_ASSIGNMENT && node->type->kind != TYPE_RECORD;
    return reverses ? 1 - turn : turn;
}

Node *operand_spill(Node *operand, const char *wanted, const Type *type, Node *out)
{
    Local *temporary =
        local_temporary(piece_of(operand)->member, wanted, type, piece_offset(operand));
    Node *name = piece_replace(operand, piece_name(temporary));
    piece_append(out, piece_assign(piece_name(temporary), operand, type));
    return name;
}

static bool is_used_as_object(const Node *operand)
{
    const Node *user = operand->parent;
    return operand->type->kind == TYPE_ARRAY || (node_is_store(user) && operand->position == 0);
}

static const char *name_for(const Node *operand)
{
    const Node *value = node_unwrap(operand);
    Arena *arena = piece_of(operand)->member->draft->arena;
    if (value->kind == NODE_CALL)
        value = node_unwrap(value->children[0]);
    if (value->kind != NODE_MEMBER && value->kind != NODE_NAME)
        return "operand";
    return arena_format(
        arena, value->parent->kind == NODE_CALL && value->position == 0 ? "%s_result" : "early_%s",
        value->name);
}

static void settle_value(Node *operand, unsigned later, Node *out)
{
    unsigned effects = effects_of(operand);
    bool conflicts =
        (effects & EFFECT_WRITES) || ((effects & EFFECT_READS) && (later & EFFECT_WRITES));
    const Type *type = operand->converted;
    /* With no sure type, as in an inactive branch, it runs after the call, which C allows. */
    if (conflicts && type->identity && piece_has_sure_type(operand) && type->kind != TYPE_VOID &&
        type->kind != TYPE_FUNCTION)
        operand_spill(operand, name_for(operand), type, out);
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void settle_object(Node *object, unsigned later, Node *out)
{
    object = node_unwrap(object);
    bool is_part = object->kind == NODE_MEMBER && object->op != OP_DEREFERENCE;
    if (object->kind == NODE_CALL) {
        settle_value(object, later, out);
        return;
    }
    FOR_EACH_CHILD (part, object) {
        uint32_t position = part->position;
        if (is_part || part->type->kind == TYPE_ARRAY)
            settle_object(part, later, out);
        else if (object->kind != NODE_COMPOUND_LITERAL)
            settle_value(part, later, out);
        part = object->children[position];
    }
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
void operand_settle(Node *operand, unsigned later, Node *out)
{
    if (operand->kind == NODE_ELEMENT || operand->kind == NODE_INITIALIZER_LIST) {
        for (uint32_t i = 0; i < operand->count; i++)
            operand_settle(operand->children[i], later, out);
    } else if (is_used_as_object(operand)) {
        settle_object(operand, later, out);
    } else if (node_is_expression(operand) && operand->kind != NODE_UNEVALUATED) {
        settle_value(operand, later, out);
    }
}
