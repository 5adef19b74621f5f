/* Builds the model from tree-sitter's trees. A name at file scope is declared when it is first
 * looked up, by parsing the item that the outline has for it. Types are a best effort: sizes are
 * those of a 64-bit target, and what no visible declaration tells is TYPE_UNKNOWN. */
#ifndef TOOL_PARSE_TREESITTER_BUILDER_H
#define TOOL_PARSE_TREESITTER_BUILDER_H

#include "tool/parse/errors.h"
#include "tool/parse/treesitter/syntax.h"

/* The item being read. */
typedef struct Context {
    const Source *source;
    Function *function; /* NULL at file scope */
    GPtrArray *scope;   /* Symbol: the names in open blocks, innermost last; NULL at file scope */
    unsigned depth;     /* of items that wait for this one */
    bool wants_definitions;
} Context;

typedef struct Builder {
    Arena *arena, *scratch;
    Grammar *grammar;
    View *view; /* NULL when names are left for the caller to resolve */
    Parsed parsed;
    Context context;
    bool has_guessed;                  /* at a statement that is no C */
    GPtrArray *nodes;                  /* a stack of the children built so far */
    GHashTable *names, *tags, *fields; /* by Token, to Symbol */
    GHashTable *read;       /* the set of Items read for their names, and of the unit's globals */
    GPtrArray *local_names; /* Node: the tags and enumerators of the declaration being read */
    GHashTable *records;    /* the identity of a record, by address, to Record */
    GHashTable *values;     /* an enumerator's Symbol to int64_t */
    GHashTable *builtins, *pointers, *constants; /* interned types */
} Builder;

extern const Type builder_unknown_type;

/* items.c */
void builder_open(Builder *self, Arena *arena, Arena *scratch, View *view);
/* Declares the item's names, once. */
void builder_declare_item(Builder *self, const Item *item);
/* Adds the item's functions and initialized variables to the unit. */
void builder_define_item(Builder *self, const Item *item);
Node *builder_wrap(Builder *self, NodeKind kind, Node *child);
Source *builder_source(const Builder *self, const Outline *file);

/* scopes.c */
Symbol *builder_new_symbol(Builder *self, SymbolKind kind, const Lexeme *name, const Type *type);
void builder_enter(Builder *self, GHashTable *table, Symbol *symbol);
/* NULL if nothing in sight declares it. */
Symbol *builder_find(Builder *self, Token name, bool is_tag);
/* Makes up an external symbol where there is none. */
Symbol *builder_resolve(Builder *self, const Lexeme *name, bool is_called);
/* At file scope, gives back the symbol that already has the name, if there is one. */
Symbol *builder_declare(Builder *self, SymbolKind kind, const Lexeme *name, const Type *type);
Symbol *builder_declare_linked(Builder *self, SymbolKind kind, const Lexeme *name,
                               const Type *type);

/* types.c */
const Type *builder_builtin(Builder *self, const char *identity);
const Type *builder_pointer_to(Builder *self, const Type *target);
const Type *builder_decayed(Builder *self, const Type *type);
/* The type that the specifiers of a declaration or a type name give. */
const Type *builder_specified_type(Builder *self, const Syntax *declaration);
typedef struct Declared {
    const Type *type;
    const Lexeme *name;
    const Syntax *parameters, *initializer;
} Declared;
/* Pushes the bounds of variable-length arrays. */
Declared builder_declarator(Builder *self, const Type *type, const Syntax *declarator);
const Type *builder_type_name(Builder *self, const Syntax *descriptor);

/* records.c */
const Type *builder_tag(Builder *self, const Syntax *specifier, const Lexeme *typedef_name);
/* Reads a record's definition, if that has not happened, so that it has a size. */
const Type *builder_complete(Builder *self, const Type *type);
Symbol *builder_field(Builder *self, const Type *record, const Lexeme *name);
/* Symbol, in order, with "" for an anonymous member's name. NULL if unknown. */
const GPtrArray *builder_fields(Builder *self, const Type *type);

/* declarations.c */
Node *builder_declaration(Builder *self, const Syntax *syntax);
/* NULL if the syntax is too broken, or only the name was wanted. */
Function *builder_function(Builder *self, const Syntax *definition);

/* statements.c */
Node *builder_node(Builder *self, NodeKind kind, const Syntax *syntax);
Node *builder_absent(Builder *self, uint32_t offset);
void builder_adopt(Builder *self, Node *node, guint mark);
void builder_set_name(Builder *self, Node *node, const Lexeme *name);
Node *builder_statement(Builder *self, const Syntax *syntax);
/* Pushes `first` and its later siblings as statements. */
void builder_push_statements(Builder *self, const Syntax *first);

/* expressions.c */
Node *builder_expression(Builder *self, const Syntax *syntax);
Node *builder_initializer(Builder *self, const Syntax *syntax, const Type *type);
Node *builder_name(Builder *self, const Lexeme *name, bool is_called);

/* constants.c */
void builder_read_constant(Builder *self, Node *node, Token token);
bool builder_fold(const Node *node, int64_t *value);

#endif
