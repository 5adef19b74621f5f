/* Runs a program with its streams in files and under limits, so that whatever it does, it ends. */
#ifndef TOOL_EXPLAIN_PROCESS_H
#define TOOL_EXPLAIN_PROCESS_H

#include "tool/report/diagnostic.h"

enum { PROCESS_MAX_FILE_BYTES = 64 << 20 };

typedef struct ProcessRequest {
    GPtrArray *words;             /* the program and its arguments */
    const char *directory;        /* NULL for the current one */
    const char *variable, *value; /* added to the environment; may be NULL */
    const char *input;            /* NULL for none */
    const char *output, *errors;
    uint64_t stack_bytes; /* 0 leaves all limits but time as they are */
    uint64_t seconds;
} ProcessRequest;

typedef enum EndingKind {
    ENDING_EXIT,
    ENDING_SIGNAL,
    ENDING_TIME_LIMIT,
    ENDING_OUTPUT_LIMIT,
} EndingKind;

typedef struct Ending {
    EndingKind kind;
    int code; /* the status, or the signal */
} Ending;

const Diagnostic *process_run(Arena *arena, const ProcessRequest *request, Ending *ending);

#endif
