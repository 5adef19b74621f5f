/* The syntax tree that both parsers fill. Implicit conversions are not nodes: see `converted`.
 * Every listed child is present; NODE_EMPTY stands for a part that was left out. */
#ifndef REWRITERS_MODEL_NODE_H
#define REWRITERS_MODEL_NODE_H

#include "rewriters/model/type.h"

/* Parsers reject deeper trees, so recursive walks are bounded. */
enum { NODE_MAX_DEPTH = 20000 };

typedef enum NodeKind {
    NODE_EMPTY, /* a lone ';', or an absent part, which has an empty span where it would be */

    /* Statements */
    NODE_BLOCK,                /* statements */
    NODE_EXPRESSION_STATEMENT, /* expression */
    NODE_DECLARATION,          /* NODE_VARIABLE and NODE_LOCAL_NAME, in source order */
    NODE_IF,                   /* condition, then, else */
    NODE_WHILE,                /* condition, body */
    NODE_DO,                   /* body, condition */
    NODE_FOR,     /* start (a declaration or an expression statement), condition, step, body */
    NODE_SWITCH,  /* value, body */
    NODE_CASE,    /* value, last value of a GNU range, statement */
    NODE_DEFAULT, /* statement */
    NODE_LABEL,   /* statement; has `name` */
    NODE_GOTO,    /* has `name` */
    NODE_COMPUTED_GOTO, /* address */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,   /* value */
    NODE_ASM,      /* operands, which may be read or written; NODE_LABEL_ADDRESS for asm goto */
    NODE_SEQUENCE, /* statements, with no scope of their own */
    /* One NODE_SEQUENCE per branch of an #if, of which exactly one runs. A missing #else is an
     * empty sequence. libclang never makes one. */
    NODE_ALTERNATIVES,

    /* Parts of a declaration. Each span begins at the declared name and takes in an initializer.
     * The typedef of a variable-length array has the bounds as children. */
    NODE_VARIABLE,   /* initializer, then the bounds of variable-length arrays; has `symbol` */
    NODE_LOCAL_NAME, /* a typedef, tag, enumerator or prototype in a block; has `symbol` */

    /* Expressions */
    NODE_NAME,     /* has `name`, and `symbol`; __func__ and its kin have `name` alone */
    NODE_CONSTANT, /* a number or a character; has `value` when it is an integer */
    NODE_STRING,
    NODE_PARENTHESES, /* operand */
    NODE_UNARY,       /* operand; has `op` */
    NODE_BINARY,      /* left, right; has `op`, which may be &&, || or the comma */
    NODE_ASSIGNMENT,  /* target, value; `op` is OP_NONE for '=', OP_ADD for '+=' and so on */
    NODE_CONDITIONAL, /* condition, then (NODE_EMPTY in GNU's `a ?: b`), else */
    NODE_CALL,        /* callee, arguments */
    NODE_SUBSCRIPT,   /* left, right, as written */
    NODE_MEMBER,      /* object; has `name` and `symbol`; `op` is OP_DEREFERENCE for '->'. Anonymous
                         members on the way are not nodes. */
    NODE_CAST,        /* operand */
    NODE_COMPOUND_LITERAL, /* NODE_INITIALIZER_LIST */
    /* NODE_ELEMENT each, in source order */
    NODE_INITIALIZER_LIST,
    NODE_ELEMENT, /* value; the span takes in a designator; `symbol` is the field set, if known */
    NODE_STATEMENT_EXPRESSION, /* block */
    /* _Generic or __builtin_choose_expr: the controlling expression and every arm. All but the
     * chosen arm are wrapped in NODE_UNEVALUATED; with no types, only the first child is. */
    NODE_SELECTION,
    /* sizeof, _Alignof, __builtin_constant_p and the like: operands that never run. Has `value`
     * where known. A sizeof of a variable-length array is a NODE_OTHER, as its operand runs. */
    NODE_UNEVALUATED,
    NODE_LABEL_ADDRESS, /* has `name` */
    NODE_VA_ARG,        /* the list */
    NODE_OTHER,         /* operands, which all run, in an unknown order */
} NodeKind;

typedef enum Operator {
    OP_NONE,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_AND,
    OP_OR,
    OP_COMMA,
    OP_POST_INCREMENT,
    OP_POST_DECREMENT,
    OP_PRE_INCREMENT,
    OP_PRE_DECREMENT,
    OP_ADDRESS,
    OP_DEREFERENCE,
    OP_PLUS,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
    OP_EXTENSION, /* __extension__ */
    OP_REAL,
    OP_IMAGINARY,
} Operator;

/* Where the text of a name comes from. */
typedef enum Spelling {
    SPELLED_PLAINLY,
    SPELLED_IN_ARGUMENT, /* in the file, among the arguments of a macro invocation */
    SPELLED_BY_MACRO,    /* in a macro's body, or pasted */
} Spelling;

typedef struct Symbol Symbol;
typedef struct Node Node;
struct Node {
    NodeKind kind;
    Operator op;
    /* In the function's source. An end that lies in a macro is widened to the whole outermost
     * invocation. A statement's span takes in its ';' where that is plain text. */
    Span span;
    bool begins_in_macro, ends_in_macro;
    bool has_value;
    int64_t value; /* also of a NODE_NAME that is an enumerator */
    const char *name;
    /* Of the name of a NODE_NAME, NODE_VARIABLE, NODE_LOCAL_NAME, NODE_LABEL, NODE_GOTO or
     * NODE_LABEL_ADDRESS. The offset is the name's own, or the invocation's if SPELLED_BY_MACRO. */
    Spelling spelling;
    uint32_t name_offset;
    Symbol *symbol;
    const Type *type;      /* of an expression; a parameter's is adjusted to a pointer */
    const Type *converted; /* after the implicit conversions that its parent applies */
    Node *parent;
    Node **children;
    uint32_t count;
    uint32_t position; /* among its parent's children */
};

/* Copies `children` into the arena and makes `self` their parent. */
void node_set_children(Node *self, Arena *arena, Node *const *children, size_t count);

/* Makes the nodes from `mark` on in `stack` the children of `self`, and pops them. */
void node_take_children(Node *self, Arena *arena, GPtrArray *stack, guint mark);

/* The next node under `root` in preorder, or NULL. `node_after` leaves out `self`'s subtree. */
Node *node_next(const Node *self, const Node *root);
Node *node_after(const Node *self, const Node *root);

#define FOR_EACH_NODE(node, root)                                                                  \
    for (Node *node = (Node *)(root); node; node = node_next(node, (root)))
#define FOR_EACH_CHILD(child, owner)                                                               \
    for (Node *child = node_child(owner, 0); child; child = node_child(owner, child->position + 1))

static inline Node *node_child(const Node *self, size_t position)
{
    return position < self->count ? self->children[position] : NULL;
}

/* As node_next, but leaves out the operands that never run. */
static inline Node *node_next_evaluated(const Node *self, const Node *root)
{
    return self->kind == NODE_UNEVALUATED ? node_after(self, root) : node_next(self, root);
}

static inline bool node_is_expression(const Node *self)
{
    return self->kind >= NODE_NAME;
}

static inline bool node_is_loop(const Node *self)
{
    return self->kind == NODE_WHILE || self->kind == NODE_DO || self->kind == NODE_FOR;
}

/* The expression inside any parentheses and __extension__. */
Node *node_unwrap(const Node *self);

/* The function that a call names, also as (f), (*f), (&f) or a selection; NULL if indirect. */
Symbol *node_callee(const Node *call);

/* False under a NODE_UNEVALUATED. */
bool node_is_evaluated(const Node *self);
bool node_is_inside(const Node *self, const Node *ancestor);

/* Whether an assignment, an increment or a decrement. Its target is its first child. */
bool node_is_store(const Node *self);

const char *operator_text(Operator self);

#endif
