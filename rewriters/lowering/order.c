#include "rewriters/lowering/order.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/typing.h"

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

/* gcc computes a sum or a product in the width that its value is then cut to. */
static size_t working_size(const Node *operation)
{
    const Node *whole = operation;
    while (whole->parent && whole->parent->kind == NODE_PARENTHESES)
        whole = whole->parent;
    const Type *wanted =
        whole->parent && whole->parent->kind == NODE_CAST ? whole->parent->type : whole->converted;
    size_t size = operation->children[0]->converted->size;
    bool is_cut = !piece_is_truth(operation) && operation->type->kind == TYPE_INTEGER &&
                  wanted->kind == TYPE_INTEGER && wanted->size < size;
    return is_cut ? wanted->size : size;
}

static bool is_variable(const Node *operand, size_t size)
{
    const Node *name = node_unwrap(operand);
    return name->kind == NODE_NAME && name->type->size == size && !name->type->is_volatile;
}

static bool gcc_reverses(const Node *node)
{
    if (node->kind == NODE_ASSIGNMENT) {
        /* Only a call whose value is stored as it is comes after the target's address. */
        const Node *value = node_unwrap(node->children[1]);
        return node->op != OP_NONE || value->kind != NODE_CALL ||
               !type_equals(value->type, node->type);
    }
    if (node->kind != NODE_BINARY || node->type->kind == TYPE_POINTER)
        return false;
    /* Its folder makes `b - a` of `-a + b`, and puts a variable last wherever it can. */
    if (node->op == OP_ADD && node_unwrap(node->children[0])->op == OP_NEGATE &&
        node_unwrap(node->children[1])->op != OP_NEGATE &&
        type_equals(node->children[0]->type, node->type))
        return true;
    bool can_swap = node->op == OP_ADD || node->op == OP_MULTIPLY ||
                    (node->op >= OP_LESS && node->op <= OP_BIT_OR);
    size_t size = working_size(node);
    return can_swap && is_variable(node->children[0], size) &&
           !is_variable(node->children[1], size);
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
    const Node *object = node_unwrap(operand);
    /* Both compilers copy a struct argument only after they have computed all the others. */
    bool is_copied_late = user->kind == NODE_CALL && operand->type->kind == TYPE_RECORD &&
                          (object->kind == NODE_NAME || object->kind == NODE_MEMBER ||
                           object->kind == NODE_SUBSCRIPT || object->op == OP_DEREFERENCE);
    return is_copied_late || operand->type->kind == TYPE_ARRAY ||
           (node_is_store(user) && operand->position == 0);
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

/* What an operand is converted to depends on its neighbour's type, which may vary. */
static const Type *type_to_keep(const Node *operand)
{
    const Node *value = node_unwrap(operand);
    const Member *member = piece_of(operand)->member;
    bool is_bit_field = value->kind == NODE_MEMBER && value->symbol && value->symbol->is_bit_field;
    bool is_number = value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_FLOATING;
    return is_number && !is_bit_field && !value->type->is_atomic &&
                   (type_varies(member, value->type) || type_varies(member, operand->converted))
               ? value->type
               : operand->converted;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void settle_value(Node *operand, unsigned later, Node *out)
{
    unsigned effects = effects_of(operand);
    const Type *type = type_to_keep(operand);
    if (!((effects & EFFECT_WRITES) || ((effects & EFFECT_READS) && (later & EFFECT_WRITES))) ||
        type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION)
        return;
    if (type->identity && piece_has_sure_type(operand)) {
        operand_spill(operand, name_for(operand), type, out);
        return;
    }
    /* Its parts may have sure types. What has none runs after the call, which C allows. */
    Node *whole = node_unwrap(operand);
    if (!(piece_is_arithmetic(whole) || whole->kind == NODE_CAST) ||
        whole->kind == NODE_CONDITIONAL || whole->op == OP_COMMA || whole->op == OP_ADDRESS ||
        whole->begins_in_macro || whole->ends_in_macro)
        return;
    for (uint32_t turn = 0; turn < whole->count; turn++)
        settle_value(whole->children[operand_in_turn(whole, turn)], later, out);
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
