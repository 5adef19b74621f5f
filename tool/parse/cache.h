/* Parsed units, kept in the user's cache folder. An entry is named by the program, the file and
 * its flags, and holds a digest of every file that the compiler read. Entries are replaced
 * atomically and carry a checksum; whatever goes wrong, the file is merely parsed again. */
#ifndef TOOL_PARSE_CACHE_H
#define TOOL_PARSE_CACHE_H

#include "tool/parse/parse.h"

typedef struct Cache Cache;

/* NULL if there can be no cache. `arena` owns it. */
Cache *cache_open(Arena *arena, const char *folder);

/* In the user's cache folder. */
Cache *cache_open_default(Arena *arena);

/* The result has no unit unless the entry is current. Several threads may ask at once. */
Parsed cache_find(Cache *self, const Job *job);

void cache_store(Cache *self, const Job *job, const Unit *unit, const GByteArray *image);

/* Appends to `key` all that decides how the job is compiled. */
void cache_add_job(GString *key, const Job *job);

/* Bytes that were made from `units`, which `jobs` gave. They are found again under the same key
 * while every file of those units is unchanged; else the result is NULL. */
void cache_store_result(Cache *self, const GString *key, const GPtrArray *jobs,
                        const GPtrArray *units, const GString *result);
GBytes *cache_find_result(Cache *self, const GString *key);

/* Removes the entries that no run has used for a month. */
void cache_prune(const Cache *self);

#endif
