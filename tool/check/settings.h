/* The options of `check`, from the command line and then from the config. */
#ifndef TOOL_CHECK_SETTINGS_H
#define TOOL_CHECK_SETTINGS_H

#include "tool/config/config.h"

/* In the order of CHECK_FORMATS. */
typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
    FORMAT_DOT,
} Format;
#define CHECK_FORMATS "text json sarif github gitlab dot"

/* In the order of CHECK_FAIL_ON. */
typedef enum FailOn { FAIL_ON_UNBOUNDED, FAIL_ON_ANY, FAIL_ON_NONE } FailOn;
#define CHECK_FAIL_ON "unbounded any none"

/* As the user wrote them; NULL where not given. */
typedef struct CheckArguments {
    const char *format, *fail_on, *stack_size, *baseline, *write_baseline;
    gboolean is_fast, shows_all, skips_cache;
} CheckArguments;

typedef struct CheckSettings {
    Format format;
    FailOn fail_on;
    uint64_t stack_bytes;
    const char *baseline; /* resolved; may be NULL */
    bool shows_all;
} CheckSettings;

const Diagnostic *check_settings_read(CheckSettings *self, Arena *arena, const Config *config,
                                      const CheckArguments *arguments);

#endif
