/* What the libFuzzer targets share. Each file beside this one is a program. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "rewriters/model/unit.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A unit whose one source is the input, and that nothing has parsed. */
static inline Unit *unit_of_bytes(const uint8_t *data, size_t size)
{
    Unit *unit = unit_new();
    g_ptr_array_add(unit->sources,
                    source_new(unit->arena, "/fuzz/input.c", (const char *)data, size));
    return unit;
}

static inline void close_stream(void *stream)
{
    fclose(stream);
}

/* The path of a file that holds the input until the arena is freed. */
static inline const char *file_of_bytes(Arena *arena, const uint8_t *data, size_t size)
{
    FILE *file = arena_adopt(arena, tmpfile(), close_stream);
    g_assert_true(file && fwrite(data, 1, size, file) == size && fflush(file) == 0);
    return arena_format(arena, "/dev/fd/%d", fileno(file));
}

#endif
