/* What the branches taken so far say about a function's inputs. Forgetting a fact is always
 * sound, so the set has a fixed size. */
#ifndef TOOL_VERDICT_FACTS_H
#define TOOL_VERDICT_FACTS_H

#include "tool/verdict/form.h"

/* The sum of the terms, whose first factor is 1, lies in `sum.rest`; or it is not that number. */
typedef struct Fact {
    Form sum;
    bool is_exclusion;
} Fact;

enum { FACTS_CAPACITY = 12 };

typedef struct Facts {
    unsigned count;
    Fact items[FACTS_CAPACITY];
} Facts;

/* The least and the greatest value that the integer `form` can have. */
Interval facts_bound(const Facts *self, Form form);

/* Whether `form`, held in a type with this range, may be an unsigned number so large that it has
 * wrapped around or turned negative. */
bool facts_allow_overflow(const Facts *self, Form form, Interval range);

/* Each adds a fact, and returns false if it cannot hold. */
bool facts_assume_within(Facts *self, Form form, Interval range);
bool facts_assume_nonzero(Facts *self, Form form);

/* Whether `fact` follows from `self`. */
bool facts_imply(const Facts *self, const Fact *fact);

/* Keeps what holds in `other` too. */
void facts_join(Facts *self, const Facts *other);

#endif
