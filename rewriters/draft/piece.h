/* The nodes of a draft, and how to build and replace them.
 *
 * A piece is either the user's, and prints as its span, or made here, and prints as its pattern.
 * In a pattern with children, each '@' is the next child, a newline goes on at the indentation
 * of the first line, and a tab indents once more. Anywhere, "`PUSH" and "`copy" are the support
 * code's UR_PUSH and ur_copy.
 *
 * Giving one of the user's pieces a new parent, or replacing it, requires that its span is exact;
 * where it is not, these functions ask for the expansion that will make it so. */
#ifndef REWRITERS_DRAFT_PIECE_H
#define REWRITERS_DRAFT_PIECE_H

#include "rewriters/draft/draft.h"

typedef struct Piece {
    Node node;
    Member *member;
    const Node *origin; /* NULL if made here */
    const char *pattern;
    bool is_made;
    bool replaces; /* the text of `slot`, in a parent that is the user's */
    Span slot;
    bool is_contents;   /* a block of the user's without its braces */
    Span braces;        /* of that block */
    bool holds_call;    /* that is still to be lifted */
    bool is_final;      /* a return that really leaves the function */
    bool is_spine;      /* generated jumps enter it */
    bool is_flat;       /* a block of cases, whose statements are to be lined up */
    Local *local;       /* of a NODE_NAME or NODE_VARIABLE */
    GPtrArray *targets; /* Call: of a NODE_CALL to replace */
    const char *remark; /* of a label: what the textbook style says of it */
    Site *site;         /* of a statement */
} Piece;

static inline Piece *piece_of(const Node *node)
{
    return (Piece *)node;
}

static inline bool piece_is_absent(const Node *node)
{
    return node->kind == NODE_EMPTY && node->span.begin == node->span.end;
}

extern const Type UNKNOWN_TYPE, INT_TYPE, SIZE_TYPE;

Node *piece_new(Member *member, NodeKind kind);

/* The children end with NULL. */
Node *piece_make(Member *member, NodeKind kind, const char *pattern, ...) G_GNUC_NULL_TERMINATED;
Node *piece_text(Member *member, const char *format, ...) G_GNUC_PRINTF(2, 3);
Node *piece_absent(Member *member);
Node *piece_name(Local *local);
Node *piece_integer(Member *member, int value);

/* `expression`, in parentheses unless it binds tighter than any operator. */
Node *piece_operand(Node *expression);
Node *piece_negation(Node *condition);

/* 0 or 1, as `condition` is false or true. */
Node *piece_truth(Node *condition);
bool piece_is_truth(const Node *expression);

/* A statement that is only text: no later pass looks into it. */
Node *piece_line(Member *member, const char *format, ...) G_GNUC_PRINTF(2, 3);
Node *piece_statement(Node *expression);

/* The statement `target = value;`, also for the types that C does not assign. */
Node *piece_assign(Node *target, Node *value, const Type *type);

/* The same for two objects given as text. */
Node *piece_copy(Member *member, const char *target, const char *source, const Type *type);

/* `otherwise` and `value` may be NULL. */
Node *piece_if(Node *condition, Node *then, Node *otherwise);
Node *piece_return(Member *member, Node *value);
Node *piece_forever(Node *body);
Node *piece_switch(Node *value, Node *body);
Node *piece_case(Member *member, const char *value); /* `default:` for NULL */
Node *piece_goto(Member *member, const char *label);
Node *piece_label(Member *member, const char *label);
Node *piece_jump(Member *member, NodeKind kind); /* break or continue */

/* A NODE_SEQUENCE or NODE_BLOCK of the statements up to NULL; it can be added to. */
Node *piece_list(Member *member, NodeKind kind, ...) G_GNUC_NULL_TERMINATED;
void piece_insert(Node *list, uint32_t position, Node *statement);
void piece_append(Node *list, Node *statement);
void piece_append_all(Node *list, const GPtrArray *statements);

/* `statement`, inside an #if where `branch` may be left out of text in `known`. */
Node *piece_within(Node *statement, const Branch *branch, const Branch *known);

/* Puts `replacement` where `old` is, and returns it. */
Node *piece_replace(Node *old, Node *replacement);

/* Takes `node` out, so that it can be built into its own replacement. Returns the empty
 * sequence that now holds its place. */
Node *piece_vacate(Node *node);

/* Takes a part out of a piece that is itself about to go. */
Node *piece_take(Node *node);

/* The statements of a block, without the braces. */
Node *piece_contents(Node *block);

/* A statement fit to go among others: a block's contents, unless it declares something. */
Node *piece_unbraced(Node *statement);

/* Makes a block one that can be added to, with its contents as its only child. */
void piece_open(Node *block);

/* Cuts the statements after `statement` out of its block, and returns them. */
Node *piece_split_after(Node *statement);

/* Asks for expansions until the first token of `node` is plain text. */
void piece_require_own_text(const Node *node);

/* A deep copy. */
Node *piece_clone(const Node *node);

/* The next statement of the same block, looking through sequences; NULL at its end. */
Node *piece_next_statement(const Node *statement);
Node *piece_first_statement(const Node *list);
Node *piece_last_statement(const Node *list);

/* The block that `statement` is directly in, looking through sequences; else NULL. */
Node *piece_block_of(const Node *statement);

/* The loop or switch that a break or continue belongs to. */
Node *piece_jump_target(const Node *jump);

/* The local that an expression just names, or NULL. */
Local *piece_local(const Node *expression);
bool piece_mentions(const Node *root, const Local *local);

/* Whether control surely does not pass from the end of `statement` to what follows. */
bool piece_ends_in_jump(const Node *statement);

#endif
