/* The input is a source file with `allow` comments. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/printing.h"
#include "tool/check/allowance.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Unit) unit = unit_of_bytes(data, size);
    GPtrArray *units = arena_list(unit->arena);
    g_ptr_array_add(units, unit);
    Allowances allowances = allowances_read(unit->arena, units);
    FOR_EACH (const Diagnostic, error, allowances.errors)
        print_if_any(unit->arena, error);
    return 0;
}
