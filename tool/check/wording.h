/* The sentences and places that every format shares. Results live in the report's arena. */
#ifndef TOOL_CHECK_WORDING_H
#define TOOL_CHECK_WORDING_H

#include "tool/check/report.h"

/* The function in which the item's path begins. */
const Function *item_function(const Item *item);
Place call_place(const Call *call);

/* Such as "unbounded recursion in `sum`: depth follows `node->next`". */
const char *say_headline(const Report *report, const Item *item);
const char *say_call(const Report *report, const Call *call);

/* The shape, the bytes per level and where stacks overflow. */
const char *say_cost(const Report *report, const Item *item);

/* The command that turns the cycle into a loop; NULL where that is no cure. */
const char *say_command(const Report *report, const Item *item);

/* What to do about a finding, or why the item is none. */
const char *say_advice(const Report *report, const Item *item);

/* All of the above as one message, for formats without notes. */
const char *say_everything(const Report *report, const Item *item);
const char *say_fallback(const Report *report, const FileProblem *problem);
const char *say_summary(const Report *report);
/* What --fast left unparsed; NULL if nothing. */
const char *say_omissions(const Report *report);

/* Sets `sizes` to the stacks that overflow depths are given for, and returns their number. */
size_t report_stack_sizes(const Report *report, uint64_t sizes[3]);

/* From the repository's root, where the file lies below it. */
const char *report_path(const Report *report, const char *path);

/* The same from one run to the next while the group's first function keeps its name and file. */
const char *item_fingerprint(const Report *report, const Item *item);

#endif
