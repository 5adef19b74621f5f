/* What `check` has found: one item per group of functions that call each other. */
#ifndef TOOL_CHECK_REPORT_H
#define TOOL_CHECK_REPORT_H

#include "tool/check/settings.h"
#include "tool/graph/shape.h"
#include "tool/parse/load.h"
#include "tool/project/project.h"
#include "tool/verdict/verdict.h"

typedef enum Rule {
    RULE_UNBOUNDED,
    RULE_INFINITE,
    RULE_TOO_DEEP, /* bounded, at a depth that the stack cannot hold */
    RULE_ANY,      /* safe; a finding only under --fail-on any */
    RULE_COUNT,
} Rule;

typedef struct RuleText {
    const char *name, *title, *help;
} RuleText;

const RuleText *rule_text(Rule self);

/* In the order of standing_name. */
typedef enum Standing {
    STANDING_FINDING,
    STANDING_SAFE,
    STANDING_ALLOWED, /* by a comment */
    STANDING_KNOWN,   /* to the baseline */
    STANDING_COUNT,
} Standing;

const char *standing_name(Standing self);

typedef struct Item {
    const Cycle *cycle;
    const Verdict *verdict;
    Shape shape;
    Rule rule;
    Standing standing;
    const char *allowance; /* the comment's reason */
} Item;

typedef struct Report {
    Arena *arena;
    PathNames *names;
    const ProjectRequest *request;
    const Project *project;
    CheckSettings settings;
    const char *root; /* of the repository, or else the current folder */
    Loaded loaded;
    size_t file_count;
    const Graph *graph;
    Console output;   /* where the report is printed */
    GPtrArray *items; /* Item, by first member */
} Report;

const char *report_find_root(const Report *self);

/* Fills in `items`. Returns the mistakes in allow comments, as Diagnostic. */
GPtrArray *report_judge(Report *self);

size_t report_count(const Report *self, Standing standing);

/* Whether the formats that list findings list this item. */
static inline bool report_shows(const Report *self, const Item *item)
{
    return item->standing == STANDING_FINDING || self->settings.shows_all;
}

#endif
