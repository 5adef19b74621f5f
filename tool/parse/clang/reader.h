/* Copies a libclang translation unit into the model. The parts share one Reader: files.c knows
 * text and places, types.c and symbols.c intern what they are asked for, and the rest builds trees.
 */
#ifndef TOOL_PARSE_CLANG_READER_H
#define TOOL_PARSE_CLANG_READER_H

#include "rewriters/model/lexer.h"
#include "tool/parse/parse.h"

#include <clang-c/Index.h>

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_RESTRICT = 4, QUALIFIER_SETS = 8 };

typedef struct Reader {
    CXTranslationUnit translation;
    const Job *job;
    bool for_analysis; /* `names` and `macros` are not wanted */
    Parsed parsed;
    Unit *unit;
    Arena *arena;   /* the unit's */
    Arena *scratch; /* freed with the reader */

    GHashTable *sources; /* CXFile to Source */
    CXFile last_file;
    Source *last_source;
    GHashTable *types[QUALIFIER_SETS]; /* by the qualifiers that an enclosing array adds */
    GHashTable *adjusted_types;
    GHashTable *symbols;
    GHashTable *declarations; /* name of a function or typedef at file scope, to its CXCursor */
    GArray *cursors;          /* CXCursor: a stack of the child lists being read */
    GPtrArray *nodes;         /* a stack of the children built so far */

    /* The definition being read */
    CXCursor definition;
    const Source *source;
    Function *function; /* NULL in a variable's initializer */
    unsigned depth;
    unsigned for_count, selection_count;
    struct Printed *printed;
} Reader;

/* A run of Reader.cursors. */
typedef struct Children {
    guint first, count;
} Children;

/* compile.c */
/* The value of the last variable in `text`, compiled alone with the job's flags. */
bool reader_probe(Reader *self, const char *text, int64_t *value);

/* cursors.c */
const char *reader_string(Arena *arena, CXString string);
Children reader_children(Reader *self, CXCursor parent);
/* Only the statements and expressions, each once. */
Children reader_operands(Reader *self, CXCursor parent);
CXCursor reader_child(const Reader *self, Children children, guint position);
/* Pops `children` and all lists read after them. */
void reader_release(Reader *self, Children children);
/* The token at the cursor, after macro expansion. */
const char *reader_token(Reader *self, CXCursor cursor);
/* A declaration as the compiler prints it, with macros expanded. */
const char *reader_print(Reader *self, CXCursor declaration, bool with_body);
bool reader_evaluate(CXCursor expression, int64_t *value);

/* files.c */
void reader_read_inclusions(Reader *self);
void reader_read_preprocessing(Reader *self, const GArray *top_level);
Source *reader_source(Reader *self, CXFile file);
/* Where the compiler met the location: for one in a macro, the outermost invocation. */
Place reader_expansion(Reader *self, CXSourceLocation location);
/* Where a name stands in a file; for one that a macro spells, the outermost invocation. */
Place reader_name_place(Reader *self, CXSourceLocation location, Spelling *spelling);
void reader_set_begin(Reader *self, Node *node, CXSourceLocation begin);
void reader_set_end(Reader *self, Node *node, CXSourceLocation end);
/* The next token that the compiler saw: no comment, directive or text that #if left out. */
Token reader_next_token(const Source *source, Lexer *lexer);

/* types.c */
const Type *reader_type(Reader *self, CXType type);
/* As a parameter or a value: arrays and functions become pointers. */
const Type *reader_adjusted_type(Reader *self, CXType type);
/* A pointer to an adjusted parameter, for which libclang has no type. */
const Type *reader_pointer_to(Reader *self, const Type *pointer);

/* symbols.c */
Symbol *reader_symbol(Reader *self, CXCursor declaration);
/* Takes what a further declaration of the symbol adds. */
void reader_read_attributes(Reader *self, Symbol *symbol, CXCursor declaration);

/* printed.c */
enum { FOR_START = 1, FOR_CONDITION = 2, FOR_STEP = 4 };
/* The parts that the definition's `number`th for statement has. */
unsigned reader_for_parts(Reader *self, unsigned number);
/* The arm that the definition's `number`th _Generic takes for `type`, from 0; -1 if unknown. */
int reader_selected_arm(Reader *self, unsigned number, const Type *type);

/* statements.c */
Node *reader_node(Reader *self, NodeKind kind);
/* Makes the nodes pushed since `mark` the children of `node`, and pops them. */
void reader_adopt(Reader *self, Node *node, guint mark);
Node *reader_absent(Reader *self, uint32_t offset);
void reader_set_name(Reader *self, Node *node, const char *name, CXSourceLocation location);
/* False, with an error recorded, past the deepest nesting allowed. Pairs with `depth--`. */
bool reader_descend(Reader *self, CXCursor cursor);
Node *reader_body(Reader *self, CXCursor block);
Node *reader_statement(Reader *self, CXCursor cursor);

/* declarations.c */
Node *reader_declaration(Reader *self, CXCursor statement);
/* Pushes those of the expressions written in `type` that run, which are variable bounds. */
void reader_push_bounds(Reader *self, Node *owner, CXType type, Children expressions);
void reader_read_declarations(Reader *self, const GArray *top_level);

/* expressions.c */
Node *reader_expression(Reader *self, CXCursor cursor);
Node *reader_unevaluated(Reader *self, Node *operand);

/* initializers.c */
void reader_push_elements(Reader *self, CXCursor list, Children elements);

static inline void node_begin_with(Node *self, const Node *first)
{
    self->span.begin = first->span.begin;
    self->begins_in_macro = first->begins_in_macro;
}

static inline void node_end_with(Node *self, const Node *last)
{
    self->span.end = last->span.end;
    self->ends_in_macro = last->ends_in_macro;
}

#endif
