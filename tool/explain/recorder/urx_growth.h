/* A program that puts four kinds of stack through the same calls, and prints as JSON what each
 * allocated and copied, and whether a pointer to its first frame stayed good. The last kind is
 * the support code of real rewrites.
 *
 * The calls go down to a loop that calls and returns many times, then deeper, then all the way
 * back. The loop sits just where the segmented stack ends a segment, and so does a chunk. */
#ifndef URX_GROWTH_H
#define URX_GROWTH_H

/* When the gallery is built, the support code is included by a flag. */
#ifndef UR_STACK_1
#include "rewriters/runtime/unrecurse.h"
#endif

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST = 32, SEGMENT = 32, FIXED = 256, LOOP_DEPTH = 32, ROUNDS = 150, DEEPEST = 400 };
enum { TURNS = 2 * (ROUNDS + DEEPEST) };

typedef struct Frame {
    long long values[4];
} Frame;

typedef struct Meter {
    size_t held, allocations, copied;
    size_t samples[TURNS], allocated_at[TURNS], turns;
    bool has_moved;
} Meter;

typedef struct Block {
    size_t size;
    struct Block *previous;
} Block;

static size_t depth_after(size_t turn)
{
    if (turn < LOOP_DEPTH)
        return turn + 1;
    if (turn < LOOP_DEPTH + 2 * ROUNDS)
        return LOOP_DEPTH + (turn - LOOP_DEPTH + 1) % 2;
    return turn < DEEPEST + 2 * ROUNDS ? turn - 2 * (size_t)ROUNDS + 1 : TURNS - 1 - turn;
}

static bool is_call(size_t turn)
{
    return turn == 0 || depth_after(turn) > depth_after(turn - 1);
}

static void *allocate(void *context, const void *owner, size_t size)
{
    Meter *meter = context;
    Block *block = calloc(1, sizeof *block + size);
    (void)owner;
    if (!block)
        abort();
    meter->held += block->size = size;
    meter->allocations++;
    return block + 1;
}

static void release(void *context, void *memory)
{
    Block *block = (Block *)memory - 1;
    ((Meter *)context)->held -= block->size;
    free(block);
}

static void sample(Meter *meter)
{
    meter->allocated_at[meter->turns] = meter->allocations;
    meter->samples[meter->turns++] = meter->held;
}

static void run_fixed(Meter *meter)
{
    Frame *frames = allocate(meter, NULL, FIXED * sizeof(Frame));
    for (size_t turn = 0; turn < TURNS && depth_after(turn) <= FIXED; turn++)
        sample(meter);
    release(meter, frames);
}

static void run_segmented(Meter *meter)
{
    Block *top = NULL;
    for (size_t turn = 0; turn < TURNS; turn++) {
        if (is_call(turn) && depth_after(turn) % SEGMENT == 1) {
            Block *added = (Block *)allocate(meter, NULL, SEGMENT * sizeof(Frame)) - 1;
            added->previous = top;
            top = added;
        } else if (!is_call(turn) && depth_after(turn) % SEGMENT == 0) {
            Block *emptied = top;
            top = top->previous;
            release(meter, emptied + 1);
        }
        sample(meter);
    }
}

static void run_copied(Meter *meter)
{
    size_t size = FIRST * sizeof(Frame);
    Frame *frames = allocate(meter, NULL, size);
    for (size_t turn = 0; turn < TURNS; turn++) {
        if (depth_after(turn) * sizeof(Frame) > size) {
            Frame *larger = memcpy(allocate(meter, NULL, 2 * size), frames, size);
            meter->copied += size;
            meter->has_moved |= larger != frames;
            release(meter, frames);
            frames = larger;
            size *= 2;
        }
        sample(meter);
    }
    release(meter, frames);
}

static void run_chunked(Meter *meter)
{
    static const char *const calls[] = {"run_chunked", "a call", NULL};
    static const struct ur_policy counted = {UR_ANY_DEPTH, UR_MAX_BYTES, allocate,
                                             release,      NULL,         NULL};
    UR_STACK(stack, Frame, FIRST, calls, counted);
    const Frame *first = NULL;
    stack_context = meter;
    meter->held = FIRST * sizeof(Frame);
    for (size_t turn = 0; turn < TURNS; turn++) {
        const Frame *frame = is_call(turn)     ? UR_PUSH(stack)
                             : UR_EMPTY(stack) ? NULL
                                               : UR_POP(stack);
        first = first ? first : frame;
        meter->has_moved |= turn == TURNS - 1 && frame != first;
        sample(meter);
    }
    UR_FREE(stack);
}

static void print_list(const char *name, const size_t *values, size_t count)
{
    printf("\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        printf("%s%zu", i ? "," : "", values[i]);
    printf("],");
}

int main(void)
{
    void (*const runs[])(Meter *) = {run_fixed, run_segmented, run_copied, run_chunked};
    static const char *const names[] = {"fixed", "segmented", "copied", "chunked"};
    size_t needed[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++)
        needed[turn] = depth_after(turn) * sizeof(Frame);
    printf("{");
    print_list("needed", needed, TURNS);
    printf("\"frameBytes\":%zu,\"rounds\":%d,\"stacks\":{", sizeof(Frame), ROUNDS);
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        Meter meter = {0};
        runs[i](&meter);
        printf("%s\"%s\":{", i ? "," : "", names[i]);
        print_list("held", meter.samples, meter.turns);
        print_list("allocations", meter.allocated_at, meter.turns);
        printf("\"copied\":%zu,\"hasMoved\":%s}", meter.copied, meter.has_moved ? "true" : "false");
    }
    puts("}}");
    return 0;
}

#endif
