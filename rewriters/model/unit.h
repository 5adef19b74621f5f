/* One translation unit: its files, symbols and function definitions, all in one arena. */
#ifndef REWRITERS_MODEL_UNIT_H
#define REWRITERS_MODEL_UNIT_H

#include "rewriters/model/node.h"

typedef struct Function Function;
typedef struct Unit Unit;

typedef enum SymbolKind {
    SYMBOL_PARAMETER,
    SYMBOL_AUTOMATIC,
    SYMBOL_STATIC, /* a variable with static or thread storage, in a block or a file */
    SYMBOL_FUNCTION,
    SYMBOL_FIELD,
    SYMBOL_ENUMERATOR,
    SYMBOL_TYPEDEF,
    SYMBOL_TAG,
} SymbolKind;

/* One per entity and unit, however often it is declared. */
struct Symbol {
    SymbolKind kind;
    const char *name; /* "" for an unnamed parameter or tag */
    const Type *type; /* a parameter's is adjusted to a pointer */
    Place place;      /* of the name in its first declaration */
    bool is_external; /* has external linkage */
    bool is_system;   /* first declared in a system header, or built in */
    bool is_noreturn;
    bool is_bit_field;
    bool is_union_member;
    size_t alignment;     /* asked for by _Alignas or an attribute; else 0 */
    Symbol *cleanup;      /* the function named by a cleanup attribute */
    const char *record;   /* a field's record, as Type.identity; NULL when unknown */
    Node *declaration;    /* the NODE_VARIABLE or NODE_LOCAL_NAME; NULL outside blocks */
    Node *initializer;    /* of a variable at file scope; its spans are in the defining file */
    Function *definition; /* of a function that this unit defines outside system headers */
    uint32_t index;       /* of a parameter or automatic variable, in Function.variables */
};

struct Function {
    const char *name;
    Symbol *symbol;
    const Unit *unit;
    const Source *source;
    Span span; /* from the first specifier or attribute to the '}', widened as a node's is */
    Spelling name_spelling;
    uint32_t name_offset;
    const Type *result;
    /* Symbol: the parameters, then every automatic variable in source order. A parameter's
     * `place` is its name in this definition; for the old style, in the declaration list. */
    GPtrArray *variables;
    uint32_t parameter_count;
    bool is_variadic, is_old_style, is_inline;
    bool spans_files; /* an #include in the body gives it code; its spans are not to be trusted */
    Node *body;
    /* NODE_UNEVALUATED: expressions written inside types and static assertions, such as typeof's
     * operand or a constant bound. Each has a `parent` in the body, but is none of its children. */
    GPtrArray *type_operands;
};

typedef enum Compiler { COMPILER_GCC, COMPILER_CLANG } Compiler;

struct Unit {
    Arena *arena;
    GPtrArray *sources;   /* Source: the main file, then every header, system ones too */
    GPtrArray *functions; /* Function: the definitions outside system headers, in source order */
    GPtrArray *globals;   /* Symbol: the file-scope variables defined outside system headers */
    /* Every file-scope name, tag, enumerator and macro that the compiler saw, system and -D ones
     * too, each mapped to the Place of its first declaration. */
    GHashTable *names;
    GHashTable *macros; /* the set of those names that are macros */
    /* The flags that the project compiles this unit with, NULL-terminated. */
    const char *const *flags;
    Compiler compiler;
    bool is_typed; /* false when read by tree-sitter */
};

Unit *unit_new(void);
void unit_free(Unit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

static inline bool symbol_is_local(const Symbol *self)
{
    return self && (self->kind == SYMBOL_PARAMETER || self->kind == SYMBOL_AUTOMATIC);
}

static inline bool function_takes(const Function *self, uint32_t argument_count)
{
    return argument_count == self->parameter_count ||
           (argument_count > self->parameter_count && self->is_variadic);
}

static inline Place function_place(const Function *self)
{
    return (Place){self->source, self->name_offset};
}

#endif
