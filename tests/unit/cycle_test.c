/* cycles_find on graphs without source. */
#include "rewriters/model/cycle.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct Sketch {
    Arena *arena;
    GPtrArray *functions, *calls;
} Sketch;

static Sketch sketch_of(Arena *arena, uint32_t count)
{
    Sketch self = {arena, arena_list(arena), arena_list(arena)};
    const Source *source = source_new(arena, "/a.c", "", 0);
    for (uint32_t i = 0; i < count; i++) {
        Function *function = ARENA_NEW(arena, Function, 1);
        *function = (Function){.name = "f", .source = source, .name_offset = i};
        g_ptr_array_add(self.functions, function);
    }
    return self;
}

static void add_call(const Sketch *self, uint32_t from, uint32_t to)
{
    Call *call = ARENA_NEW(self->arena, Call, 1);
    *call = (Call){.caller = self->functions->pdata[from],
                   .callee = self->functions->pdata[to],
                   .node = ARENA_NEW(self->arena, Node, 1)};
    g_ptr_array_add(self->calls, call);
}

static void test_groups_are_separate_and_ordered(void **state)
{
    (void)state;
    g_autoptr(Arena) arena = arena_new();
    Sketch sketch = sketch_of(arena, 6);
    const uint32_t calls[][2] = {{0, 4}, {4, 4}, {4, 3}, {3, 1}, {1, 2}, {2, 3}, {2, 5}, {5, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        add_call(&sketch, calls[i][0], calls[i][1]);
    assert_int_equal(cycles_find(arena, sketch.functions, sketch.calls)->len, 1);

    g_ptr_array_remove_index(sketch.functions, 5);
    const GPtrArray *cycles = cycles_find(arena, sketch.functions, sketch.calls);
    assert_int_equal(cycles->len, 2);
    const Cycle *first = cycles->pdata[0], *second = cycles->pdata[1];
    assert_int_equal(first->calls->len, 3);
    assert_memory_equal(first->members->pdata, sketch.functions->pdata + 1, 3 * sizeof(void *));
    assert_ptr_equal(((const Call *)first->calls->pdata[0])->caller, sketch.functions->pdata[1]);
    assert_int_equal(second->members->len, 1);
}

static void test_a_long_ring_needs_no_deep_stack(void **state)
{
    (void)state;
    enum { LENGTH = 300000 };
    g_autoptr(Arena) arena = arena_new();
    Sketch sketch = sketch_of(arena, LENGTH);
    for (uint32_t i = 0; i < LENGTH; i++)
        add_call(&sketch, i, (i + 1) % LENGTH);
    const GPtrArray *cycles = cycles_find(arena, sketch.functions, sketch.calls);
    assert_int_equal(cycles->len, 1);
    assert_int_equal(((const Cycle *)cycles->pdata[0])->members->len, LENGTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_groups_are_separate_and_ordered),
                                       cmocka_unit_test(test_a_long_ring_needs_no_deep_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
