/* The probes themselves. This file is compiled as C and linked into each recorded program.
 *
 * It keeps a shadow of the program's stack that holds the addresses of variables, and after each
 * event writes the frames whose text has changed. Probes have no context to be passed, so this
 * state is global. Only the first thread that makes a recursive call is recorded. */
#ifndef URX_RECORDER_H
#define URX_RECORDER_H

#include "urx_values.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_LEVELS = 1 << 24, MAX_FRAMES = 1 << 18, MAX_VARIABLES = 1 << 21, MAX_SEEN = 64 };
enum { MAX_NESTED_CALLS = 8 };
/* What one more event can need. */
enum { SPARE_VARIABLES = 2 * MAX_SEEN, SPARE_TEXT = 40 * URX_TEXT_SIZE };
/* Callees can change a waiting frame through pointers. Long traces look at fewer of them. */
enum { SHORT_TRACE = 10000, WATCHED_IN_SHORT = 32, WATCHED_IN_LONG = 2, SEARCHED_VARIABLES = 256 };

typedef struct Level {
    void **native;
    void *return_address;
} Level;

typedef struct Frame {
    size_t first, count;                          /* in `variables` */
    uint64_t hash;                                /* of the text last written */
    int site;                                     /* the one that called it, or -1 */
    int pending[MAX_NESTED_CALLS], pending_count; /* sites whose arguments are being evaluated */
    Variable result;
} Frame;

typedef struct Variables {
    Variable items[MAX_SEEN];
    size_t count;
} Variables;

static struct {
    struct urx_record *record;
    Level levels[MAX_LEVELS];
    Frame frames[MAX_FRAMES]; /* by depth; frame 0 stands for the shared variables */
    Variable variables[MAX_VARIABLES];
    Variables seen, shared, objects;
    Viewer viewer;
    Text returned;
    off_t printed;
    int has_owner;
    bool is_fork;
    char signal_stack[1 << 16];
} state;

static __thread bool is_owner;
int urx_is_tracing;

static void on_fault(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    if (is_owner && state.viewer.is_peeking) {
        state.viewer.is_peeking = 0;
        siglongjmp(state.viewer.on_fault, 1);
    }
    struct urx_record *record = state.record;
    if (is_owner && record->depth && record->depth < MAX_LEVELS) {
        uintptr_t below = (uintptr_t)state.levels[record->depth].native - (uintptr_t)info->si_addr;
        record->has_overflowed = below < 2 * record->level_bytes + (1 << 18);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

__attribute__((destructor)) static void note_input(void)
{
    /* NOLINTNEXTLINE(bugprone-signal-handler): it only reads a flag, and takes no lock */
    state.record->has_met_end_of_input = feof_unlocked(stdin);
}

static void on_time_limit(int signal_number)
{
    note_input();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void on_fork(void)
{
    state.is_fork = true;
    is_owner = false;
}

static const Variable *search(const Variable *variables, size_t count, const unsigned char *address)
{
    for (size_t i = count; i > 0 && count - i < SEARCHED_VARIABLES; i--)
        if ((uintptr_t)address - (uintptr_t)variables[i - 1].address <
            urx_types[variables[i - 1].type].size)
            return &variables[i - 1];
    return NULL;
}

static const Variable *variable_at(const unsigned char *address)
{
    const Frame *top = &state.frames[urx_is_tracing ? state.record->depth : 0];
    const Variable *found = search(state.variables, top->first + top->count, address);
    found = found ? found : search(state.objects.items, state.objects.count, address);
    return found ? found : search(state.shared.items, state.shared.count, address);
}

__attribute__((constructor(101))) static void start(void)
{
    const char *path = getenv(URX_RECORD_VARIABLE);
    int file = path ? open(path, O_RDWR) : -1;
    state.record = mmap(NULL, sizeof *state.record, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (state.record == MAP_FAILED) {
        perror("cannot open the record of this run");
        _exit(127);
    }
    close(file);
    urx_is_tracing = state.record->max_events > 0;
    state.viewer.variable_at = variable_at;
    setvbuf(stdout, NULL, urx_is_tracing ? _IONBF : _IOLBF, 0);
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    signal(SIGTERM, on_time_limit);
    pthread_atfork(NULL, NULL, on_fork);
}

static bool claim_thread(void)
{
    if (is_owner)
        return true;
    if (state.is_fork || __atomic_exchange_n(&state.has_owner, 1, __ATOMIC_SEQ_CST)) {
        state.record->has_other_threads = true;
        return false;
    }
    sigaltstack(&(stack_t){.ss_sp = state.signal_stack, .ss_size = sizeof state.signal_stack},
                NULL);
    return is_owner = true;
}

static bool is_tracing(void)
{
    return is_owner && urx_is_tracing;
}

static void write_entry(const Text *entry)
{
    struct urx_record *record = state.record;
    memcpy(record->trace + record->trace_length, entry->bytes, entry->length);
    record->trace[record->trace_length + entry->length] = '\n';
    record->trace_length += entry->length + 1;
}

static Text *begin_entry(Text *entry, char kind, long long number)
{
    entry->length = 0;
    PUT_FORMATTED(entry, "%c\t%lld", kind, number);
    return entry;
}

/* A value that would crowd out the others is shown in brief. */
static void put_variable(Text *out, const Variable *variable, bool is_brief)
{
    Text text;
    View view = {&state.viewer, &text, 0, is_brief, false, variable->may_be_unset};
    for (int attempt = 0; attempt == 0 || (attempt == 1 && text.length > 400); attempt++) {
        text.bytes[text.length = 0] = '\0';
        put_value(view, variable->type, variable->address);
        view.is_brief = true;
    }
    put(out, text.bytes);
}

static void write_variables(uint64_t depth, const Variable *variables, size_t count)
{
    Text entry;
    begin_entry(&entry, 'v', (long long)depth);
    for (size_t i = 0; i < count && entry.length < URX_TEXT_SIZE * 3 / 4; i++) {
        put(&entry, "\t");
        put(&entry, variables[i].name);
        put(&entry, "\t");
        put_variable(&entry, &variables[i], false);
    }
    uint64_t hash = 1;
    for (size_t i = 0; i < entry.length; i++)
        hash = (hash ^ (unsigned char)entry.bytes[i]) * 0x100000001B3u;
    if (hash != state.frames[depth].hash)
        write_entry(&entry);
    state.frames[depth].hash = hash;
}

static void write_event(const Text *entry)
{
    struct urx_record *record = state.record;
    int saved_errno = errno;
    write_entry(entry);
    uint64_t watched = record->events < SHORT_TRACE ? WATCHED_IN_SHORT : WATCHED_IN_LONG;
    for (uint64_t depth = record->depth; depth > 0 && record->depth - depth < watched; depth--)
        write_variables(depth, state.variables + state.frames[depth].first,
                        state.frames[depth].count);
    write_variables(0, state.shared.items, state.shared.count);
    off_t printed = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (printed > state.printed)
        write_entry(begin_entry(&(Text){0}, 'o', state.printed = printed));
    record->traced_turns = record->turns;
    const Frame *top = &state.frames[record->depth];
    if (++record->events >= record->max_events || record->turns >= record->max_turns ||
        record->depth + 1 >= MAX_FRAMES ||
        top->first + top->count + SPARE_VARIABLES > MAX_VARIABLES ||
        record->trace_length + SPARE_TEXT > URX_TRACE_SIZE) {
        record->is_cut = true;
        urx_is_tracing = false;
        if (record->stops_when_cut)
            _exit(0);
    }
    errno = saved_errno;
}

static void count_turn(void)
{
    struct urx_record *record = state.record;
    uint64_t *profile = record->profile;
    if (record->turns >> record->profile_shift == URX_PROFILE_SIZE) {
        for (size_t i = 0; i < URX_PROFILE_SIZE / 2; i++)
            profile[i] = profile[2 * i] > profile[2 * i + 1] ? profile[2 * i] : profile[2 * i + 1];
        memset(profile + URX_PROFILE_SIZE / 2, 0, sizeof record->profile / 2);
        record->profile_shift++;
    }
    uint64_t *greatest = &profile[record->turns++ >> record->profile_shift];
    *greatest = *greatest > record->depth ? *greatest : record->depth;
}

/* Returns whether the stack has never been this deep. */
static bool count_call(void *native)
{
    struct urx_record *record = state.record;
    if (record->stop_depth && record->depth == record->stop_depth)
        _exit(0);
    record->calls++;
    if (++record->depth < MAX_LEVELS)
        state.levels[record->depth].native = native;
    count_turn();
    bool is_deepest = record->depth > record->max_depth;
    record->max_depth += is_deepest;
    return is_deepest;
}

/* Drops the calls whose native frames lie below `native`. */
static void unwind(const void *native)
{
    struct urx_record *record = state.record;
    while (record->depth && record->depth < MAX_LEVELS &&
           (uintptr_t)state.levels[record->depth].native < (uintptr_t)native) {
        record->depth--;
        count_turn();
        if (urx_is_tracing) {
            Text entry;
            write_event(begin_entry(&entry, 'x', 0));
        }
    }
}

static void add(Variables *self, Variable variable)
{
    if (self->count < MAX_SEEN)
        self->items[self->count++] = variable;
}

void *urx_see(enum urx_role role, const char *name, int type, const volatile void *address,
              int may_be_unset)
{
    Variable variable = {name, (const unsigned char *)address, type, role, may_be_unset, 0};
    if (role == URX_OBJECT)
        add(&state.objects, variable);
    else if (urx_is_tracing && claim_thread())
        add(&state.seen, variable);
    return (void *)address;
}

void urx_unset(const volatile void *address, unsigned long size)
{
    if (urx_is_tracing)
        memset((void *)address, UNSET_BYTE, size);
}

/* A heap frame names its fields once, when it is pushed, and keeps them. */
static void take_seen(void)
{
    Frame *top = &state.frames[state.record->depth];
    size_t count = state.shared.count = 0;
    for (size_t i = 0; i < state.seen.count; i++) {
        Variable variable = state.seen.items[i];
        if (variable.role == URX_SHARED) {
            add(&state.shared, variable);
        } else if (variable.role == URX_RESULT) {
            top->result = variable;
        } else {
            variable.depth = state.record->depth;
            state.variables[top->first + count++] = variable;
        }
    }
    if (count || !state.record->level_bytes)
        top->count = count;
    state.seen.count = 0;
}

void urx_line(void *native, int line)
{
    if (is_owner)
        unwind(native);
    if (!is_tracing())
        return;
    take_seen();
    state.frames[state.record->depth].pending_count = 0;
    Text entry;
    if (state.record->depth)
        write_event(begin_entry(&entry, 'l', line));
}

static void trace_call(int function, int line)
{
    Frame *frame = &state.frames[state.record->depth], *caller = frame - 1;
    *frame = (Frame){.first = caller->first + caller->count,
                     .site = caller->pending_count ? caller->pending[--caller->pending_count] : -1};
    take_seen();
    Text entry;
    begin_entry(&entry, 'c', line);
    PUT_FORMATTED(&entry, "\t%d\t%d", function, frame->site);
    for (size_t i = 0; i < frame->count; i++) {
        if (state.variables[frame->first + i].role == URX_PARAMETER) {
            put(&entry, "\t");
            put_variable(&entry, &state.variables[frame->first + i], true);
        }
    }
    write_event(&entry);
}

int urx_enter(void *native, int function, int line)
{
    urx_loop_begin(native);
    if (!is_owner)
        return 0;
    count_call(native);
    if (urx_is_tracing)
        trace_call(function, line);
    return 0;
}

void urx_returning(int type, const volatile void *value)
{
    if (!is_tracing())
        return;
    state.returned.length = 0;
    put_variable(&state.returned, &(Variable){.address = (const void *)value, .type = type}, false);
}

void urx_pop(int line)
{
    if (!is_owner || !state.record->depth)
        return;
    if (urx_is_tracing) {
        const Variable *result = &state.frames[state.record->depth].result;
        if (result->address)
            urx_returning(result->type, result->address);
        Text entry;
        begin_entry(&entry, 'r', line);
        if (state.returned.length) {
            put(&entry, "\t");
            put(&entry, state.returned.bytes);
        }
        state.returned.length = 0;
        write_event(&entry);
    }
    state.record->depth--;
    count_turn();
}

void urx_leave(const int *unused)
{
    (void)unused;
    urx_pop(0);
    Text entry;
    if (is_tracing() && state.record->depth)
        write_event(begin_entry(&entry, 'u', state.frames[state.record->depth + 1].site));
}

void urx_site(int site)
{
    Frame *top = is_tracing() ? &state.frames[state.record->depth] : NULL;
    if (top && top->pending_count < MAX_NESTED_CALLS)
        top->pending[top->pending_count++] = site;
}

void urx_loop_begin(void *native)
{
    if (!claim_thread())
        return;
    state.shared.count = 0;
    unwind((char *)native + 1);
}

void urx_push(void *native, int function, int line, unsigned long size)
{
    if (!is_owner)
        return;
    state.record->level_bytes = size;
    count_call(native);
    if (urx_is_tracing)
        trace_call(function, line);
}

/* A probe at each return would change the frames being measured. So a call is known to have ended
 * when its frame lies below a new one, or no longer holds its return address. */
void urx_level(void *native)
{
    struct urx_record *record = state.record;
    urx_loop_begin(native);
    if (!is_owner || record->depth + 1 >= MAX_LEVELS)
        return;
    for (const Level *top; record->depth; record->depth--, count_turn())
        if (top = &state.levels[record->depth], top->native[1] == top->return_address)
            break;
    bool is_deepest = count_call(native);
    state.levels[record->depth].return_address = ((void **)native)[1];
    uint64_t levels = record->depth - 1;
    if (is_deepest && levels)
        record->level_bytes =
            ((uintptr_t)state.levels[1].native - (uintptr_t)native + levels / 2) / levels;
}

void urx_result(int type, const volatile void *value)
{
    Text text = {0};
    state.shared.count = 0;
    claim_thread();
    put_variable(&text, &(Variable){.address = (const void *)value, .type = type}, false);
    memcpy(state.record->result, text.bytes, sizeof text.bytes);
}

#endif
