/* Numbers and sizes as people read them. */
#ifndef TOOL_REPORT_QUANTITY_H
#define TOOL_REPORT_QUANTITY_H

#include "rewriters/model/arena.h"

#include <stdint.h>

enum { KIB = 1024, MIB = 1024 * KIB };

/* "50,000", "3 calls" and "1.5 KiB". */
const char *say_number(Arena *arena, uint64_t number);
const char *say_count(Arena *arena, uint64_t number, const char *noun);
const char *say_bytes(Arena *arena, double bytes);

#endif
