#include "tool/check/settings.h"

#include "tool/config/value.h"

#include <string.h>

enum { DEFAULT_STACK_BYTES = 8 * 1024 * 1024 };

/* `key` is an option's name without its dashes. Relative paths start at `folder`. */
static const Diagnostic *set(CheckSettings *self, Arena *arena, const char *key, Value value,
                             const char *folder)
{
    const Diagnostic *error = NULL;
    unsigned choice = 0;
    if (!value.text)
        return NULL;
    if (strcmp(key, "format") == 0) {
        error = value_choice(value, arena, CHECK_FORMATS, &choice);
        self->format = (Format)choice;
    } else if (strcmp(key, "fail-on") == 0) {
        error = value_choice(value, arena, CHECK_FAIL_ON, &choice);
        self->fail_on = (FailOn)choice;
    } else if (strcmp(key, "stack-size") == 0) {
        error = value_size(value, arena, &self->stack_bytes);
    } else {
        self->baseline = path_resolve(arena, folder, value.text);
    }
    return error;
}

const Diagnostic *check_settings_read(CheckSettings *self, Arena *arena, const Config *config,
                                      const CheckArguments *arguments)
{
    *self = (CheckSettings){.stack_bytes = DEFAULT_STACK_BYTES, .shows_all = arguments->shows_all};
    const Diagnostic *error = NULL;
    const GPtrArray *entries = config_section(config, arena, "check");
    FOR_EACH (ConfigEntry, entry, entries) {
        error = config_expect_key(entry, arena, "fail-on stack-size baseline");
        if (error ||
            (error = set(self, arena, entry->key,
                         (Value){entry->key, entry->value, entry->value_place}, config->folder)))
            return error;
    }
    const Value given[] = {{"--format", arguments->format, NO_PLACE},
                           {"--fail-on", arguments->fail_on, NO_PLACE},
                           {"--stack-size", arguments->stack_size, NO_PLACE},
                           {"--baseline", arguments->baseline, NO_PLACE}};
    for (size_t i = 0; !error && i < G_N_ELEMENTS(given); i++)
        error = set(self, arena, given[i].name + 2, given[i], NULL);
    return error;
}
