/* tree-sitter's tree of some lexemes, copied into plain structs. Only named nodes are kept. */
#ifndef TOOL_PARSE_TREESITTER_SYNTAX_H
#define TOOL_PARSE_TREESITTER_SYNTAX_H

#include "tool/parse/treesitter/lexemes.h"

/* The grammar's names, in capitals. Abstract declarators count as their named kin. */
#define SYNTAX_KINDS(X)                                                                            \
    X(COMPOUND_STATEMENT)                                                                          \
    X(EXPRESSION_STATEMENT)                                                                        \
    X(DECLARATION)                                                                                 \
    X(TYPE_DEFINITION)                                                                             \
    X(IF_STATEMENT)                                                                                \
    X(ELSE_CLAUSE)                                                                                 \
    X(WHILE_STATEMENT)                                                                             \
    X(DO_STATEMENT)                                                                                \
    X(FOR_STATEMENT)                                                                               \
    X(SWITCH_STATEMENT)                                                                            \
    X(CASE_STATEMENT)                                                                              \
    X(LABELED_STATEMENT)                                                                           \
    X(GOTO_STATEMENT)                                                                              \
    X(BREAK_STATEMENT)                                                                             \
    X(CONTINUE_STATEMENT)                                                                          \
    X(RETURN_STATEMENT)                                                                            \
    X(PREPROC_IF)                                                                                  \
    X(PREPROC_ELIF)                                                                                \
    X(PREPROC_ELSE)                                                                                \
    X(FUNCTION_DEFINITION)                                                                         \
    X(IDENTIFIER)                                                                                  \
    X(TYPE_IDENTIFIER)                                                                             \
    X(FIELD_IDENTIFIER)                                                                            \
    X(NUMBER_LITERAL)                                                                              \
    X(CHAR_LITERAL)                                                                                \
    X(STRING_LITERAL)                                                                              \
    X(CONCATENATED_STRING)                                                                         \
    X(PARENTHESIZED_EXPRESSION)                                                                    \
    X(UNARY_EXPRESSION)                                                                            \
    X(POINTER_EXPRESSION)                                                                          \
    X(UPDATE_EXPRESSION)                                                                           \
    X(BINARY_EXPRESSION)                                                                           \
    X(COMMA_EXPRESSION)                                                                            \
    X(ASSIGNMENT_EXPRESSION)                                                                       \
    X(CONDITIONAL_EXPRESSION)                                                                      \
    X(CALL_EXPRESSION)                                                                             \
    X(SUBSCRIPT_EXPRESSION)                                                                        \
    X(FIELD_EXPRESSION)                                                                            \
    X(CAST_EXPRESSION)                                                                             \
    X(COMPOUND_LITERAL_EXPRESSION)                                                                 \
    X(INITIALIZER_LIST)                                                                            \
    X(INITIALIZER_PAIR)                                                                            \
    X(GENERIC_EXPRESSION)                                                                          \
    X(SIZEOF_EXPRESSION)                                                                           \
    X(GNU_ASM_EXPRESSION)                                                                          \
    X(TYPE_DESCRIPTOR)                                                                             \
    X(STRUCT_SPECIFIER)                                                                            \
    X(UNION_SPECIFIER)                                                                             \
    X(ENUM_SPECIFIER)                                                                              \
    X(FIELD_DECLARATION)                                                                           \
    X(ENUMERATOR)                                                                                  \
    X(PARAMETER_DECLARATION)                                                                       \
    X(VARIADIC_PARAMETER)                                                                          \
    X(INIT_DECLARATOR)                                                                             \
    X(POINTER_DECLARATOR)                                                                          \
    X(ARRAY_DECLARATOR)                                                                            \
    X(FUNCTION_DECLARATOR)                                                                         \
    X(PARENTHESIZED_DECLARATOR)                                                                    \
    X(FIELD_DESIGNATOR)

#define SYNTAX_FIELDS(X)                                                                           \
    X(TYPE)                                                                                        \
    X(DECLARATOR)                                                                                  \
    X(VALUE)                                                                                       \
    X(NAME)                                                                                        \
    X(BODY)                                                                                        \
    X(SIZE)                                                                                        \
    X(PARAMETERS)                                                                                  \
    X(CONDITION)                                                                                   \
    X(CONSEQUENCE)                                                                                 \
    X(ALTERNATIVE)                                                                                 \
    X(INITIALIZER)                                                                                 \
    X(UPDATE)                                                                                      \
    X(OPERATOR)

#define SYNTAX_KIND(name) SYNTAX_##name,
typedef enum SyntaxKind { SYNTAX_OTHER, SYNTAX_ERROR, SYNTAX_KINDS(SYNTAX_KIND) } SyntaxKind;
#define SYNTAX_FIELD(name) FIELD_##name,
typedef enum Field { FIELD_NONE, SYNTAX_FIELDS(SYNTAX_FIELD) } Field;

typedef struct Syntax {
    SyntaxKind kind;
    Field field;
    const Lexeme *first, *last;
    struct Syntax *child, *next;
} Syntax;

typedef struct Grammar Grammar;

/* A parser, for one thread. `arena` owns it. `phrases` may be NULL. */
Grammar *grammar_new(Arena *arena, Phrasebook *phrases);

/* What tree-sitter reads for a lexeme. */
Token syntax_shown(const Lexeme *lexeme);

typedef struct SyntaxTree {
    const Syntax *root; /* NULL if there are no tokens, or they are past a limit */
    bool has_error;
    bool is_too_deep, is_too_slow;
} SyntaxTree;

/* The tree points into `lexemes`. */
SyntaxTree syntax_parse(Grammar *grammar, Arena *arena, const GArray *lexemes);

/* The first child that fills `field`, or NULL; also NULL if `self` is. */
const Syntax *syntax_field(const Syntax *self, Field field);

#define FOR_EACH_SYNTAX(part, owner)                                                               \
    for (const Syntax *part = (owner) ? (owner)->child : NULL; part; part = part->next)

#endif
