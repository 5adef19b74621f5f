/* Indexes of the whole program, and a profile of each function, made when first asked for. */
#ifndef TOOL_VERDICT_PROGRAM_H
#define TOOL_VERDICT_PROGRAM_H

#include "rewriters/analysis/flow.h"
#include "tool/graph/graph.h"
#include "tool/graph/linker.h"
#include "tool/parse/omissions.h"

/* How a function uses a variable, a field, the pointees of a type or a whole record. */
typedef enum Use {
    USE_READ = 1 << 0,
    USE_WRITE = 1 << 1,
    USE_STEP = 1 << 2, /* written with ++, += and the like */
    USE_STEP_IN_LOOP = 1 << 3,
    USE_ADDRESS = 1 << 4,
    USE_AS_RECORD = 1 << 5, /* stands before a '.' */
    USE_AS_INDEX = 1 << 6,
} Use;

typedef enum Ending { ENDING_UNKNOWN, ENDING_RETURNS, ENDING_NEVER } Ending;

typedef struct Profile {
    const Function *function;
    size_t size;        /* in nodes */
    GHashTable *uses;   /* Entity to its Use flags */
    GHashTable *sites;  /* Node to the GPtrArray of its Call */
    GPtrArray *targets; /* Node: the integers in memory that it stores to */
    bool stops;         /* calls exit, longjmp or the like itself */
    bool divides;
    const Flow *flow; /* see program_flow */
    Ending ending;    /* see program_never_returns */
} Profile;

typedef struct Program {
    Arena *arena;
    const Graph *graph;
    GPtrArray *by_caller, *by_callee; /* Call */
    GHashTable *profiles;             /* Function to Profile */
    GHashTable *users; /* Entity to the GPtrArray of the Profile that may change it */
    GHashTable *type_entities;
    bool is_whole; /* else it is what was parsed of a large project, and is searched sparingly */
} Program;

typedef struct Calls {
    const Call *const *begin, *const *end;
} Calls;

#define FOR_EACH_CALL(call, range)                                                                 \
    for (Calls call##_rest = (range); call##_rest.begin != call##_rest.end; call##_rest.begin++)   \
        for (const Call *call = *call##_rest.begin; call; call = NULL)

Program *program_new(Arena *arena, const Graph *graph, bool is_whole);
Calls program_calls_from(const Program *self, const Function *caller);
Calls program_calls_to(const Program *self, const Function *callee);
Profile *program_profile(Program *self, const Function *function);
const Flow *program_flow(Program *self, const Function *function);

/* What an lvalue names: a variable, a field, or for `*p` all integers of that type. Else NULL. */
Entity program_entity(Program *self, const Unit *unit, const Node *lvalue);

/* Stands for every whole object of the record or integer type with this identity. */
Entity program_type_entity(Program *self, const char *identity);

/* Whether control never comes back from `call`, which is a NODE_CALL of `caller`. */
bool program_never_returns(Program *self, const Function *caller, const Node *call);

static inline bool profile_uses(const Profile *self, Entity entity, unsigned uses)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->uses, entity)) & uses;
}

/* The functions that a cycle can call, its members among them. */
typedef struct Reach {
    Program *program;
    GHashTable *functions;   /* a set */
    GPtrArray *list;         /* Function, nearest first */
    const Omissions *doubts; /* NULL if the code in sight is taken for all there is */
    bool is_open;            /* it goes on into unparsed code, which may change anything */
} Reach;

Reach reach_of(Program *program, Arena *arena, const Cycle *cycle, const Omissions *doubts);

enum { MANY_USERS = 7 };

/* How many of the functions have one of `uses`, which are USE_WRITE, USE_ADDRESS or both. The count
 * stops at MANY_USERS. */
unsigned reach_changes(const Reach *self, Entity entity, unsigned uses);

#endif
