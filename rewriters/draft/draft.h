/* A cycle while it is being rewritten. Each member has a copy of its tree, which the passes edit
 * and the printer turns back into text. A pass that needs to edit what a macro hides asks for an
 * expansion and goes on; the draft is then thrown away and made again from the expanded text. */
#ifndef REWRITERS_DRAFT_DRAFT_H
#define REWRITERS_DRAFT_DRAFT_H

#include "rewriters/model/cycle.h"
#include "rewriters/options.h"
#include "rewriters/session.h"

typedef struct Draft Draft;
typedef struct Member Member;

/* Where a local is declared in the output. */
typedef enum Home {
    HOME_IN_PLACE,
    HOME_BLOCK,    /* at the top of its block */
    HOME_FUNCTION, /* at the top of the function */
    HOME_FRAME,    /* in the frame, which gives it a lasting address */
    HOME_NOWHERE,  /* it is gone, or another variable stands in for it */
} Home;

/* Branches of an #if may declare one local in different ways. */
typedef struct Declared {
    Node *variable; /* NULL for a parameter or a temporary */
    const Branch *branch;
    Declarator declarator; /* filled on first use */
    Span lifted;           /* its initializer, if the calls in that now come before it */
} Declared;

/* A name declared in a member, or a temporary. */
typedef struct Local Local;
struct Local {
    Member *member;
    const Symbol *symbol;
    const Type *type;
    const char *name;      /* in the output */
    const char *reference; /* how the output refers to it, if not by `name` */
    const char *head_name; /* of a parameter in the function's own head, if that changed */
    const char *field;     /* its name in the frame, if it is there */
    uint32_t index;        /* in Member.locals */
    Span scope;
    Node *block;                /* the block or `for` that it belongs to */
    GPtrArray *declarations;    /* Declared */
    GPtrArray *obstacles;       /* Span: invocations to expand before it can be renamed */
    Local *alias;               /* the temporary that does its job too */
    const Local *stands_in_for; /* the parameter whose next value this temporary holds */
    Home home;
    bool is_temporary;
    bool is_addressed;
    bool is_saved;         /* some frame holds its value */
    bool is_constant;      /* a parameter that every call passes on unchanged */
    bool must_redeclare;   /* it is assigned where the user only initialized it */
    bool needs_zero;       /* it may be saved before it is set */
    bool was_read;         /* by the original, so that losing its last use would draw a warning */
    unsigned hidden_usage; /* Usage bits of the mentions that the tree does not show */
    uint32_t last_hidden;  /* the offset of the last of them */
};

/* A call from a member that the rewrite replaces. */
typedef struct Site {
    Member *caller;
    const Function *target;
    Member *callee; /* NULL if the target stays as it is */
    Node *call, *statement;
    Local *destination; /* NULL if the value is not used */
    uint32_t offset;
    uint32_t reach; /* text before this offset cannot run after the call */
    const Branch *branch;
    GPtrArray *saved;  /* Local */
    GArray *passing;   /* uint32_t: the positions of the arguments to assign, in order */
    GArray *steps;     /* int: what it adds to each parameter, to be undone; may be NULL */
    const char *label; /* where the caller resumes */
    bool is_tail;
    bool skips_guards; /* the callee's base cases were tested before the call */
    bool is_held;      /* in a merged cycle: it resumes, but has no frame of its own */
    bool is_deferred;  /* in a task: it pauses the callers first */
} Site;

/* Text in place of the span that begins at a token. */
typedef struct Replacement {
    uint32_t end;
    const Local *local; /* its reference, or else `text` */
    const char *text;
} Replacement;

typedef struct Layout {
    const char *newline, *indent;
    bool has_braces_on_own_line, braces_every_body;
} Layout;

struct Member {
    Draft *draft;
    const Function *function;
    const Source *source;
    Macros *macros;
    const Directives *directives;
    const Branch *branch; /* that the function is in */
    Tokens tokens;
    Layout layout;
    Node *body;
    GPtrArray *locals; /* Local: the parameters come first */
    GHashTable *locals_by_name, *locals_by_symbol;
    GPtrArray *sites;
    GHashTable *words;        /* every name in its text and in the macros that it uses */
    GHashTable *names;        /* given out for it alone */
    GHashTable *replacements; /* by offset */
    GHashTable *expansions;   /* Span of an invocation, by offset */
    GPtrArray *distributions; /* Conditional: each to be moved outside its statement */
    Span distributed;         /* that statement */
    GPtrArray *compared;      /* Function: those whose addresses it now compares */
    GPtrArray *excluded;      /* Branch: not understood, so that it gets an #error */

    /* What other flags may compile and the tree does not show. */
    GPtrArray *opaque;                            /* Branch */
    GPtrArray *hidden_code;                       /* Span */
    GPtrArray *hidden_returns;                    /* Span of a `return ...;` in plain text */
    GPtrArray *returning_macros, *jumping_macros; /* Span of an invocation */
    const char *hidden_return_label;              /* where those returns now jump */
    bool has_hidden_jumps;

    bool owns_frame; /* it has a frame from entry to return, not only during its calls */
    bool rewrites_returns;
    bool mixes_declarations; /* with statements, as C99 allows */
    Node *after_guards;      /* the last base case, if calls test those themselves */
    GPtrArray *types;        /* Node: local types, moved up to where the frame can use them */
    GPtrArray *prologue;     /* Node: declarations for the top of the function */
    GPtrArray *zeroed;       /* Local: to clear once, before the first statement */
    GPtrArray *setup;        /* Node: statements for the start of each call */
    size_t frame_size;
    const char *enter;             /* the label at which its calls begin */
    const char *step;              /* in a task, the function that has its body */
    const char *overflow_function; /* that gives its overflow value, if one does */
    const char *result_name;       /* the variable that its returns fill, if they do */
    Local *accumulator;            /* holds the result, so that calls and returns pass none */
    Local *depth;                  /* what the pending calls would add to a maximum */
    GPtrArray *orphans;            /* Function: those that it no longer calls; may be NULL */
    Declarator result;             /* filled on first use */
    const char *frame_part;        /* "", or its part of a shared frame and a '.' */
    Place refused_at;
    const char *refusal;
};

/* How members call each other in the output. */
typedef enum Protocol {
    PROTOCOL_LOOP, /* by jumps within one function */
    PROTOCOL_TASK, /* natively, but for the calls that close a cycle: see runtime/unrecurse.h */
} Protocol;

struct Draft {
    Arena *arena;
    Session *session;
    const RewriteOptions *options;
    Protocol protocol;
    GPtrArray *members;
    GHashTable *members_by_function;
    GHashTable *callee_names; /* a set: of all that the calls to replace may reach */
    GHashTable *member_names; /* a set */
    GHashTable *calls;        /* the Call list of each call node to replace */
    GPtrArray *edits;         /* Edit: the outcome */
    size_t frame_size;        /* the largest, in bytes */
    GHashTable *names;        /* given out so far */
    Member *scope;            /* see draft_enter_scope */
    const char *frame;        /* the name of the frame pointer */
    const char *stack;        /* of the stack or the task */
    const char *link;         /* of the head of a frame in a task */
    const char *done;         /* the label after the last return, once something jumps there */
    const char *results;      /* the union that a merged function returns, if it needs one */
    const char *context;      /* its parameter for the allocator's context, if it has one */
    bool has_owned_frames;
    bool is_large;     /* too large to give each configuration its own expansions */
    bool is_reentered; /* through a function that stays recursive */
    unsigned effects;  /* Effect bits of a call */
};

Draft *draft_new(Session *session, const RewriteOptions *options, const GPtrArray *functions,
                 const GPtrArray *calls);

/* The member that `name` calls from `caller`, or NULL. */
Member *draft_member_named(const Draft *self, const Member *caller, const char *name);

/* Whether every call must have a frame, so that frames count calls. */
bool draft_counts_calls(const Draft *self);

/* A name like `wanted` that means nothing else in the members, or in their whole files. */
const char *draft_local_name(Draft *self, const char *wanted);
const char *draft_global_name(Draft *self, const char *wanted);

/* In a task each member is a function of its own, so from here on, local names need only be new
 * to `member`. With NULL they hold for all members again. */
void draft_enter_scope(Draft *self, Member *member);

const char *draft_done_label(Draft *self);

/* The enumerator for a label. */
const char *draft_constant(Draft *self, const char *label);

/* Keeps the first reason. */
void member_refuse(Member *self, uint32_t offset, const char *format, ...) G_GNUC_PRINTF(3, 4);
void member_expand(Member *self, Span invocation);
void member_expand_all(Member *self, const GPtrArray *invocations);

/* Asks that `statements`, which `group` cuts through, be repeated for each of its branches. */
void member_distribute(Member *self, const Conditional *group, Span statements);

/* Gives up on a branch, unless repeating the statements around it may make it readable. */
void member_exclude(Member *self, const Branch *branch);
void member_replace_text(Member *self, Span span, const char *text);
const Branch *member_branch_at(const Member *self, uint32_t offset);

/* Whether code that the tree does not show begins in `span`. */
bool member_hides_code_in(const Member *self, Span span);

/* Variance bits of the typedef that names `type`, if one does. */
unsigned type_variance(const Member *member, const Type *type);

static inline bool type_varies(const Member *member, const Type *type)
{
    return type_variance(member, type) != 0;
}

/* Whether 0 converts to it under all flags. */
static inline bool type_takes_zero(const Member *member, const Type *type)
{
    return type_is_scalar(type) && !(type_variance(member, type) & VARIANCE_RECORD);
}

/* Whether the two are one type under all flags. */
bool types_agree(const Member *member, const Type *one, const Type *other);

static inline Local *member_parameter(const Member *self, uint32_t position)
{
    return self->locals->pdata[position];
}

static inline bool site_pushes(const Site *self)
{
    return !self->is_tail && !self->is_held;
}

static inline bool member_returns_value(const Member *self)
{
    return self->function->result->kind != TYPE_VOID && !self->accumulator;
}

Span *span_copy(Arena *arena, Span span);

#endif
