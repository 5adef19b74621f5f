/* A temporary folder in which programs are built with the user's compiler, run and recorded. */
#ifndef TOOL_EXPLAIN_BENCH_H
#define TOOL_EXPLAIN_BENCH_H

#include "tool/explain/process.h"
#include "tool/explain/recorder/urx_record.h"
#include "tool/output/interrupts.h"
#include "tool/project/job.h"

typedef struct Bench {
    Arena *arena;
    const Job *job;
    const char *folder;
    GPtrArray *compiler; /* its words */
    sigset_t mask_before;
} Bench;

typedef struct Recording {
    Ending ending;
    const struct urx_record *record;
    GString *output, *errors; /* their beginnings */
    uint64_t output_bytes;
    const char *output_hash;
} Recording;

typedef struct RunRequest {
    const GPtrArray *arguments;
    const char *input;
    uint64_t stack_bytes, seconds;
    uint64_t max_events, max_turns, stop_depth; /* see urx_record.h */
    bool stops_when_cut;
} RunRequest;

/* Interrupts wait until the bench is closed, which removes the folder. Recordings outlive it. */
const Diagnostic *bench_open(Bench *self, Arena *arena, const Job *job);
void bench_close(Bench *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_close)

const Diagnostic *bench_write(const Bench *self, const char *name, const char *text, size_t length);
const char *bench_path(const Bench *self, const char *name);

/* Runs the compiler with `words`. The error holds what it printed, after `what`. */
const Diagnostic *bench_compile(const Bench *self, const GPtrArray *words, const char *what);

const Diagnostic *bench_build_recorder(const Bench *self);

/* Builds `text`, which stands for the job's file, with the recorder and the `linked` files. */
const Diagnostic *bench_build(const Bench *self, const GString *text, const GPtrArray *linked,
                              bool has_call);

/* Runs what was built last, which is named BENCH_PROGRAM. */
#define BENCH_PROGRAM "program"
const Diagnostic *bench_run(const Bench *self, const RunRequest *request, Recording *recording);

/* Appends `words`, which end with NULL. */
void words_add(GPtrArray *self, ...) G_GNUC_NULL_TERMINATED;

#endif
