/* The input is a config file, and every command reads its sections. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/printing.h"
#include "tool/check/settings.h"
#include "tool/config/rewrite_settings.h"
#include "tool/config/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    Config config;
    const Diagnostic *error = config_read(&config, arena, file_of_bytes(arena, data, size));
    print_if_any(arena, error);
    if (error)
        return 0;
    declared_targets(arena, &config);
    CheckSettings check;
    print_if_any(arena, check_settings_read(&check, arena, &config, &(CheckArguments){0}));
    RewriteSettings *rewrite = rewrite_settings_new(arena);
    CycleSettings cycle;
    error = rewrite_settings_read_config(rewrite, &config);
    print_if_any(arena, error ? error : rewrite_settings_for(rewrite, NULL, &cycle));
    return 0;
}
