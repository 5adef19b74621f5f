/* Support code for functions that unrecurse has rewritten. It is standard C89, and belongs to
 * whoever uses it: no licence terms apply.
 *
 * A rewritten file holds a copy of just the sections that it needs, or includes this header. Each
 * section runs from its #ifndef to a line that holds only the matching #endif and its name. */

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#ifndef UR_COPY_1
#define UR_COPY_1
#include <stddef.h>

/* For arrays, and for structs with const members, which C does not assign. */
static void *ur_copy(void *target, const void *source, size_t size)
{
    size_t i;
    for (i = 0; i < size; i++)
        ((char *)target)[i] = source ? ((const char *)source)[i] : (char)0;
    return target;
}
#endif /* UR_COPY_1 */

#ifndef UR_CHUNKS_1
#define UR_CHUNKS_1
#include <stddef.h>

#ifdef __GNUC__
#define UR_RARELY(test) __builtin_expect(test, 0)
#define UR_OUT_OF_LINE __attribute__((__noinline__))
#define UR_COLD __attribute__((__noinline__, __cold__))
#else
#define UR_RARELY(test) (test)
#define UR_OUT_OF_LINE
#define UR_COLD
#endif

#define UR_ANY_DEPTH ((size_t)-1)
#define UR_MAX_BYTES ((size_t)(sizeof(void *) > 4 ? 1000000000 : 250000000))

/* Frames lie in a chain of chunks and never move. The first chunk is a local array. */
struct ur_chunk {
    struct ur_chunk *previous, *next;
    void *base, *end;
    size_t total; /* bytes of frames up to `end` */
};

/* The pending calls, innermost first, with repeats counted. */
struct ur_trace {
    const char *function, *calls[8];
    size_t counts[8], length, depth;
};

struct ur_policy {
    size_t max_depth, max_bytes;
    /* `owner` identifies the stack. It is null but for a stack's first block. */
    void *(*allocate)(void *context, const void *owner, size_t size);
    void (*release)(void *context, void *block);
    void (*report)(const struct ur_policy *, const struct ur_trace *, size_t bytes);
    void (*handler)(const char *function, size_t depth);
};

struct ur_plan {
    const char *const *calls; /* the function's name, then one entry for each resume point */
    const struct ur_policy *policy;
    size_t frame_size, first_size; /* frames that differ in size have a `frame_size` of 0 */
};

/* Frees the chunks after `chunk`. */
static void ur_trim(const struct ur_plan *plan, struct ur_chunk *chunk, void *context)
{
    struct ur_chunk *next = chunk->next;
    chunk->next = 0;
    while ((chunk = next) != 0) {
        next = chunk->next;
        plan->policy->release(context, chunk);
    }
}

static UR_COLD void ur_free(const struct ur_plan *plan, struct ur_chunk *chunk, void *context)
{
    while (chunk->previous)
        chunk = chunk->previous;
    ur_trim(plan, chunk, context);
    plan->policy->release(context, chunk);
}

/* Makes sure that a chunk of `needed` bytes follows the current one, which ends at `end`. Emptied
 * chunks are kept, so calls that cross a boundary in a loop do not allocate each time. They grow
 * steeply, but stay under 32 MiB, as malloc then keeps their pages for the next deep call. */
static UR_OUT_OF_LINE int ur_reserve(const struct ur_plan *plan, struct ur_chunk **current,
                                     void *end, size_t needed, void *context)
{
    const struct ur_policy *policy = plan->policy;
    struct ur_chunk *chunk = *current, *next = chunk ? chunk->next : 0;
    size_t total = chunk ? chunk->total : plan->first_size, limit = policy->max_bytes;
    size_t size = total < 0x400000 ? 7 * total + 0x1000 : 0x1c00000;
    size_t alignment = plan->frame_size ? plan->frame_size & (0 - plan->frame_size) : 16;

    if (!plan->frame_size && total < 900)
        size = 900; /* most tasks need little more, and allocators keep small blocks at hand */
    if (next && next->total - total >= needed)
        return 1;
    if (plan->frame_size && policy->max_depth < limit / plan->frame_size)
        limit = policy->max_depth * plan->frame_size;
    if (!policy->allocate || total > limit || needed > limit - total)
        return 0;
    size = size < needed ? needed : size < limit - total ? size : limit - total;
    if (size >= 0x400000 && limit >= UR_MAX_BYTES)
        alignment = 0x200000; /* that of a huge page */
    if (!chunk) {
        if (!(chunk = (struct ur_chunk *)policy->allocate(context, current, sizeof *chunk)))
            return 0;
        chunk->previous = chunk->next = 0;
        chunk->base = total ? (char *)end - total : (char *)end;
        chunk->end = end;
        chunk->total = total;
        *current = chunk;
    }
    ur_trim(plan, chunk, context);
    for (;; size /= 2) {
        size -= plan->frame_size ? size % plan->frame_size : 0;
        next = (struct ur_chunk *)policy->allocate(context, 0, sizeof *next + alignment + size);
        if (next)
            break;
        if (size < 0x100000 || size / 2 < needed)
            return 0;
    }
    next->previous = chunk;
    next->next = 0;
    next->base = (char *)(next + 1) + (0 - (size_t)(next + 1)) % alignment;
    next->end = (char *)next->base + size;
    next->total = total + size;
    chunk->next = next;
    return 1;
}

/* An initializer would have some compilers call memset. */
static void ur_begin_trace(struct ur_trace *trace)
{
    trace->depth = trace->length = 0;
}

static void ur_note_call(struct ur_trace *trace, const char *call)
{
    size_t i = 0;
    while (i < trace->length && trace->calls[i] != call)
        i++;
    if (i < trace->length) {
        trace->counts[i]++;
    } else if (i < 8) {
        trace->calls[trace->length++] = call;
        trace->counts[i] = 1;
    }
    trace->depth++;
}

static void ur_overflow(const struct ur_plan *plan, struct ur_chunk *chunk, void *context,
                        struct ur_trace *trace, size_t needed)
{
    trace->function = plan->calls[0];
    if (plan->policy->report)
        plan->policy->report(plan->policy, trace,
                             (chunk ? chunk->total : plan->first_size) + needed);
    if (chunk)
        ur_free(plan, chunk, context);
    plan->policy->handler(trace->function, trace->depth);
    for (;;) {
        /* The handler must not return: the call has no value to give. */
#if defined(__GNUC__) && __STDC_HOSTED__
        __builtin_trap();
#endif
    }
}
#endif /* UR_CHUNKS_1 */

#ifndef UR_STACK_1
#define UR_STACK_1
/* Adds a chunk. A frame with several resume points begins with the one in use. */
static UR_COLD struct ur_chunk *ur_grow(const struct ur_plan *plan, struct ur_chunk **current,
                                        void *end, void *context)
{
    if (!ur_reserve(plan, current, end, plan->frame_size, context)) {
        struct ur_trace trace;
        const struct ur_chunk *chunk = *current;
        ur_begin_trace(&trace);
        do {
            const char *frame = (const char *)(chunk ? chunk->end : end);
            size_t left = chunk ? chunk->total - (chunk->previous ? chunk->previous->total : 0)
                                : plan->first_size;
            for (; left > 0; left -= plan->frame_size) {
                const void *resume = frame -= plan->frame_size;
                ur_note_call(&trace,
                             plan->calls[plan->calls[2] ? 1 + *(const unsigned short *)resume : 1]);
            }
        } while (chunk && (chunk = chunk->previous) != 0);
        ur_overflow(plan, *current, context, &trace, plan->frame_size);
    }
    return (*current)->next;
}

#define UR_STACK_AT(s, Frame, first, count, calls, policy)                                         \
    typedef Frame s##_frame;                                                                       \
    static const struct ur_plan s##_plan = {calls, &policy, sizeof(Frame), count * sizeof(Frame)}; \
    Frame *const s##_start = first, *s##_base = s##_start, *s##_top = s##_base;                    \
    Frame *s##_end = count ? s##_base + count : s##_base;                                          \
    struct ur_chunk *s##_chunk = 0;                                                                \
    void *s##_context = 0
/* A stack whose first `count` frames need no allocation. */
#define UR_STACK(s, Frame, count, calls, policy)                                                   \
    Frame s##_first[count];                                                                        \
    UR_STACK_AT(s, Frame, s##_first, count, calls, policy)
#define UR_ENTER_CHUNK(s, position)                                                                \
    ((void)(s##_base = (s##_frame *)s##_chunk->base),                                              \
     (void)(s##_end = (s##_frame *)s##_chunk->end), (void)(s##_top = position))
#define UR_PUSH_TO(s, next_chunk)                                                                  \
    (UR_RARELY(s##_top == s##_end) ? ((void)(s##_chunk = next_chunk), UR_ENTER_CHUNK(s, s##_base)) \
                                   : (void)0,                                                      \
     s##_top++)
#define UR_GROW(s) ur_grow(&s##_plan, &s##_chunk, s##_end, s##_context)
#define UR_PUSH(s) UR_PUSH_TO(s, s##_chunk &&s##_chunk->next ? s##_chunk->next : UR_GROW(s))
/* Less code, for a stack that never grows again once it has shrunk. */
#define UR_PUSH_NEW(s) UR_PUSH_TO(s, UR_GROW(s))
#define UR_FULL(s)                                                                                 \
    (UR_RARELY(s##_top == s##_end) &&                                                              \
     !ur_reserve(&s##_plan, &s##_chunk, s##_end, sizeof(s##_frame), s##_context))
/* Steps back to the chunk before where needed, so it comes before each UR_TOP or UR_POP. */
#define UR_EMPTY(s)                                                                                \
    (s##_top == s##_base &&                                                                        \
     (!UR_RARELY(s##_plan.first_size                                                               \
                     ? s##_base != s##_start                                                       \
                     : s##_chunk && s##_chunk->previous && s##_chunk->previous->previous) ||       \
      ((void)(s##_chunk = s##_chunk->previous), UR_ENTER_CHUNK(s, s##_end), 0)))
#define UR_TOP(s) (s##_top - 1)
#define UR_POP(s) (--s##_top)
#define UR_FREE(s)                                                                                 \
    (UR_RARELY(s##_chunk != 0) ? ur_free(&s##_plan, s##_chunk, s##_context) : (void)0)
#endif /* UR_STACK_1 */

#ifndef UR_TASK_1
#define UR_TASK_1
/* Functions that share no loop call each other as before, but for the calls that close a cycle.
 * Such a call pauses the task: every active function saves itself in a frame and returns, and a
 * driver loop then starts the callee and resumes its callers in turn. */
struct ur_site {
    const char *call;
    int resume;
};

/* The head of a frame or of a block of storage, whose `caller` is the frame that owns it. */
struct ur_link {
    const struct ur_site *site; /* null once released */
    struct ur_link *caller, *below;
    void *result; /* where the callee's value goes */
};

struct ur_task {
    struct ur_link *paused; /* the outermost frame saved so far; null while running */
    struct ur_link *next, *last;
    char *top, *end;
    struct ur_chunk *chunk;
    const struct ur_plan *plan;
    void *context;
    size_t depth; /* counted only where it is limited */
};

static const struct ur_site ur_running = {0, 0}, ur_storage = {0, 0};

static UR_OUT_OF_LINE void ur_task_overflow(struct ur_task *task, size_t needed)
{
    struct ur_trace trace;
    const struct ur_link *link;
    ur_begin_trace(&trace);
    for (link = task->last; link; link = link->below)
        if (link->site && link->site->call)
            ur_note_call(&trace, link->site->call);
    if (task->depth)
        trace.depth = task->depth;
    ur_overflow(task->plan, task->chunk, task->context, &trace, needed);
}

/* Returns null only if `may_fail`. */
static UR_OUT_OF_LINE void *ur_new(struct ur_task *task, size_t size, size_t alignment,
                                   int may_fail)
{
    struct ur_link *link;
    size_t needed = size + alignment < size ? size : size + alignment;
    if (UR_RARELY((size_t)(task->end - task->top) < needed)) {
        if (!ur_reserve(task->plan, &task->chunk, task->end, needed, task->context)) {
            if (!may_fail)
                ur_task_overflow(task, needed);
            return 0;
        }
        task->chunk = task->chunk->next;
        task->top = (char *)task->chunk->base;
        task->end = (char *)task->chunk->end;
    }
    task->top += (0 - (size_t)task->top) & (alignment - 1);
    link = (struct ur_link *)(void *)task->top;
    task->top += size;
    link->site = &ur_running;
    link->below = task->last;
    return task->last = link;
}

/* Frames are saved from the inside out, so one that is released may lie below one that is not. */
static UR_OUT_OF_LINE void ur_release(struct ur_task *task, struct ur_link *link)
{
    link->site = 0;
    while ((link = task->last) != 0 &&
           (!link->site || (link->site == &ur_storage && !link->caller->site))) {
        while (task->chunk && (size_t)link - (size_t)task->chunk->base >=
                                  (size_t)task->chunk->end - (size_t)task->chunk->base) {
            task->chunk = task->chunk->previous;
            task->end = (char *)task->chunk->end;
        }
        task->top = (char *)link;
        task->last = link->below;
    }
}

/* The same two for a frame that each call needs, with the usual case inline. */
static void *ur_enter(struct ur_task *task, size_t size, size_t alignment, int may_fail)
{
    size_t padding = (0 - (size_t)task->top) & (alignment - 1);
    struct ur_link *link;
    if (UR_RARELY((size_t)(task->end - task->top) < padding + size))
        return ur_new(task, size, alignment, may_fail);
    link = (struct ur_link *)(void *)(task->top + padding);
    task->top += padding + size;
    link->site = &ur_running;
    link->below = task->last;
    return task->last = link;
}

static void ur_leave(struct ur_task *task, struct ur_link *link, size_t size)
{
    if (UR_RARELY((char *)link + size != task->top || (link->below && !link->below->site))) {
        ur_release(task, link);
    } else {
        task->top = (char *)link;
        task->last = link->below;
    }
}

static UR_OUT_OF_LINE void ur_pause(struct ur_task *task, struct ur_link *link,
                                    const struct ur_site *site, void *result)
{
    link->site = site;
    link->result = result;
    *(task->paused ? &task->paused->caller : &task->next) = link;
    task->paused = link;
}

#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define UR_HIDDEN __attribute__((__visibility__("hidden")))
#else
#define UR_HIDDEN
#endif
#define UR_PAUSED(task) UR_RARELY((task)->paused != 0)
#define UR_RESUME_POINT(head) ((head).site->resume)
#define UR_TASK(task, first_size)                                                                  \
    union {                                                                                        \
        long double aligned;                                                                       \
        char bytes[first_size];                                                                    \
    } task##_first;                                                                                \
    struct ur_task task
#define UR_BEGIN(task, cycle, allocator_context)                                                   \
    ((void)(task.paused = task.last = 0), (void)(task.chunk = 0), (void)(task.depth = 0),          \
     (void)(task.top = task##_first.bytes), (void)(task.end = task.top + cycle##_plan.first_size), \
     (void)(task.plan = &cycle##_plan), (void)(task.context = allocator_context))
#define UR_FINISH(task, cycle, result)                                                             \
    (UR_PAUSED(&task) ? cycle##_drive(&task, result) : (void)0,                                    \
     UR_RARELY(task.chunk != 0) ? ur_free(task.plan, task.chunk, task.context) : (void)0)
#define UR_CYCLE(cycle, name, first_size, policy)                                                  \
    struct cycle##_site {                                                                          \
        struct ur_site site;                                                                       \
        void (*run)(struct ur_task *, void *, void *);                                             \
    };                                                                                             \
    static const char *const cycle##_name[] = {name};                                              \
    static const struct ur_plan cycle##_plan = {cycle##_name, &policy, 0, first_size};             \
    static UR_OUT_OF_LINE void cycle##_drive(struct ur_task *task, void *result)                   \
    {                                                                                              \
        struct ur_link *caller = 0;                                                                \
        do {                                                                                       \
            struct ur_link *link = task->paused ? task->next : caller;                             \
            if (task->paused)                                                                      \
                task->paused->caller = caller;                                                     \
            task->paused = 0;                                                                      \
            caller = link->caller;                                                                 \
            ((const struct cycle##_site *)(const void *)link->site)                                \
                ->run(task, link, caller ? caller->result : result);                               \
        } while (task->paused || caller);                                                          \
    }                                                                                              \
    struct cycle##_site
#define UR_SITE(site_of_cycle) (&(site_of_cycle).site)
#endif /* UR_TASK_1 */

#ifndef UR_DEPTH_1
#define UR_DEPTH_1
/* The frame of a call that counts against the depth limit. */
static void *ur_new_counted(struct ur_task *task, size_t size, size_t alignment, int may_fail)
{
    void *frame = 0;
    if (task->depth < task->plan->policy->max_depth)
        frame = ur_new(task, size, alignment, may_fail);
    else if (!may_fail)
        ur_task_overflow(task, 0);
    task->depth += frame != 0;
    return frame;
}

#define UR_RELEASE_COUNTED(task, link) ((void)(task)->depth--, ur_release(task, link))
#endif /* UR_DEPTH_1 */

#ifndef UR_STORAGE_1
#define UR_STORAGE_1
/* Storage for a variable-length array or alloca, until `owner` is released. It replaces `old`,
 * which an earlier pass through the same declaration got. */
static void *ur_new_storage(struct ur_task *task, struct ur_link *owner, void *old,
                            size_t alignment, size_t size)
{
    size_t head = sizeof *owner + (0 - sizeof *owner) % alignment;
    struct ur_link *link;
    if (old)
        ur_release(task, (struct ur_link *)(void *)((char *)old - head));
    link = (struct ur_link *)ur_new(task, head + size < size ? size : head + size, alignment, 0);
    link->site = &ur_storage;
    link->caller = owner;
    return (char *)link + head;
}
#endif /* UR_STORAGE_1 */

#if !defined(__STDC_HOSTED__) || __STDC_HOSTED__

#ifndef UR_REPORT_1
#define UR_REPORT_1
#include <stdio.h>
#include <stdlib.h>

static void ur_report(const struct ur_policy *policy, const struct ur_trace *trace, size_t bytes)
{
    size_t i;
    fprintf(stderr, "%s: recursion stopped at depth %lu: ", trace->function,
            (unsigned long)trace->depth);
    if (trace->depth >= policy->max_depth)
        fprintf(stderr, "the limit is %lu calls\n", (unsigned long)policy->max_depth);
    else if (bytes > policy->max_bytes)
        fprintf(stderr, "the limit is %lu bytes\n", (unsigned long)policy->max_bytes);
    else
        fprintf(stderr, "out of memory\n");
    for (i = 0; i < trace->length; i++)
        fprintf(stderr, "    in %s (%lu pending)\n", trace->calls[i],
                (unsigned long)trace->counts[i]);
    abort();
}
#endif /* UR_REPORT_1 */

#ifndef UR_MALLOC_1
#define UR_MALLOC_1
#include <errno.h>
#include <stdlib.h>

#if defined(__linux__) && defined(__GNUC__)
extern int ur_madvise(void *, size_t, int) __asm__("madvise");
#endif

/* These two leave errno as the rewritten code set it. Compilers would drop a plain store. */
static void *ur_allocate(void *context, const void *owner, size_t size)
{
    int saved = errno;
    char *block = (char *)malloc(size);
#if defined(__linux__) && defined(__GNUC__)
    size_t skip = (0 - (size_t)block) % 0x200000;
    if (block && size >= skip + 0x200000) /* 14 asks for huge pages, which spare page faults */
        ur_madvise(block + skip, (size - skip) & ~(size_t)0x1fffff, 14);
#endif
    (void)context;
    (void)owner;
    *(volatile int *)&errno = saved;
    return block;
}

static void ur_deallocate(void *context, void *block)
{
    int saved = errno;
    (void)context;
    free(block);
    *(volatile int *)&errno = saved;
}
#endif /* UR_MALLOC_1 */

#ifndef UR_ERRNO_1
#define UR_ERRNO_1
#include <errno.h>

#define UR_ERRNO (*(volatile int *)&errno)
#endif /* UR_ERRNO_1 */

#ifndef UR_RECLAIM_1
#define UR_RECLAIM_1
/* A longjmp skips the code that frees a stack, so each thread lists its stacks. One is known to
 * be abandoned when another begins at its address, or when the thread ends. */
struct ur_block {
    struct ur_block *next, **place;
    const void *owner;
    void (*release)(void *context, void *block);
};

struct ur_stacks {
    struct ur_block *by_address[61];
    size_t count;
};

#if defined(__GNUC__)
static __thread struct ur_stacks ur_stacks;
#elif defined(_MSC_VER)
static __declspec(thread) struct ur_stacks ur_stacks;
#else
static _Thread_local struct ur_stacks ur_stacks;
#endif

static void ur_unlist(void *block)
{
    struct ur_block *head = (struct ur_block *)block - 1;
    if (head->owner && (*head->place = head->next) != 0)
        head->next->place = head->place;
    ur_stacks.count -= head->owner != 0;
    head->release(0, head);
}

/* With no `owner`, frees all in the list. */
static void ur_reclaim(struct ur_block *head, const void *owner)
{
    struct ur_block *next_head;
    for (; head; head = next_head) {
        struct ur_chunk *chunk, *next;
        next_head = head->next;
        if (owner && head->owner != owner)
            continue;
        for (chunk = (struct ur_chunk *)(void *)(head + 1); chunk; chunk = next) {
            next = chunk->next;
            ur_unlist(chunk);
        }
    }
}

#if (defined(__unix__) || defined(__APPLE__)) && __STDC_HOSTED__ &&                                \
    (!defined(__GLIBC__) || __GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
#include <pthread.h>

static pthread_key_t ur_thread_key;
static int ur_has_thread_key;

static void ur_end_thread(void *unused)
{
    size_t i;
    (void)unused;
    for (i = 0; i < 61; i++)
        ur_reclaim(ur_stacks.by_address[i], 0);
}

static void ur_make_thread_key(void)
{
    ur_has_thread_key = pthread_key_create(&ur_thread_key, ur_end_thread) == 0;
}

/* The hook is unset while the list is empty, so that a library can be unloaded. */
static void ur_watch_thread(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (pthread_once(&once, ur_make_thread_key) == 0 && ur_has_thread_key)
        (void)pthread_setspecific(ur_thread_key, ur_stacks.count ? &ur_stacks : 0);
}
#else
static void ur_watch_thread(void)
{
}
#endif

static void *ur_list(void *(*allocate)(void *, const void *, size_t),
                     void (*release)(void *, void *), const void *owner, size_t size)
{
    struct ur_block *head, **list = &ur_stacks.by_address[(size_t)owner % 61];
    if (owner)
        ur_reclaim(*list, owner);
    if (!(head = (struct ur_block *)allocate(0, owner, sizeof *head + size)))
        return 0;
    head->owner = owner;
    head->release = release;
    if (owner) {
        if ((head->next = *list) != 0)
            head->next->place = &head->next;
        head->place = list;
        *list = head;
        if (ur_stacks.count++ == 0)
            ur_watch_thread();
    }
    return head + 1;
}

static void ur_deallocate_listed(void *context, void *block)
{
    (void)context;
    ur_unlist(block);
    if (ur_stacks.count == 0)
        ur_watch_thread();
}
#endif /* UR_RECLAIM_1 */

#ifndef UR_HEAP_1
#define UR_HEAP_1
static const struct ur_policy ur_heap = {UR_ANY_DEPTH,  UR_MAX_BYTES, ur_allocate,
                                         ur_deallocate, ur_report,    0};
#endif /* UR_HEAP_1 */

#ifndef UR_LISTED_MALLOC_1
#define UR_LISTED_MALLOC_1
static void *ur_allocate_listed(void *context, const void *owner, size_t size)
{
    (void)context;
    return ur_list(ur_allocate, ur_deallocate, owner, size);
}
#endif /* UR_LISTED_MALLOC_1 */

#ifndef UR_LISTED_HEAP_1
#define UR_LISTED_HEAP_1
static const struct ur_policy ur_listed_heap = {
    UR_ANY_DEPTH, UR_MAX_BYTES, ur_allocate_listed, ur_deallocate_listed, ur_report, 0};
#endif /* UR_LISTED_HEAP_1 */

#endif

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
