/* The input is a baseline file. */
#include "tool/check/baseline.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/printing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    Baseline baseline;
    print_if_any(arena, baseline_read(&baseline, arena, file_of_bytes(arena, data, size)));
    return 0;
}
