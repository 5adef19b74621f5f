/* Each body calls a() and b(); a test says whether control can get from the one to the other. */
#include "rewriters/analysis/flow.h"
#include "tests/unit/parse_text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static bool is_call_of(const Step *step, const char *name)
{
    return step->kind == STEP_NODE && step->node->kind == NODE_CALL &&
           strcmp(node_callee(step->node)->name, name) == 0;
}

static bool has_edge(const Step *from, const Step *to)
{
    for (uint32_t i = 0; i < to->predecessor_count; i++)
        if (to->predecessors[i] == from)
            return true;
    return false;
}

static bool leads_from_a_to_b(Arena *arena, Node *body)
{
    const Flow *flow = flow_build(arena, body);
    GPtrArray *reached = arena_list(arena);
    FOR_EACH (Step, step, flow->steps)
        if (is_call_of(step, "a"))
            g_ptr_array_add(reached, step);
    assert_int_equal(reached->len, 1);
    FOR_EACH (Step, step, reached) {
        if (is_call_of(step, "b"))
            return true;
        for (uint32_t i = 0; i < step->successor_count; i++) {
            assert_true(has_edge(step, step->successors[i]));
            if (!g_ptr_array_find(reached, step->successors[i], NULL))
                g_ptr_array_add(reached, step->successors[i]);
        }
    }
    return false;
}

static Unit *parse_body(const char *statements)
{
    g_autofree char *text = g_strdup_printf("int a(void), b(void); _Noreturn void stop(void);\n"
                                            "#define ON 1\n#define ONCE(s) do { s; } while (0)\n"
                                            "void f(int x) { %s }",
                                            statements);
    return parse_text(text);
}

static void expect_each(const char *const *bodies, bool leads)
{
    for (; *bodies; bodies++) {
        g_autoptr(Unit) unit = parse_body(*bodies);
        if (leads_from_a_to_b(unit->arena, function_named(unit, "f")->body) != leads)
            fail_msg("%s", *bodies);
    }
}

static void test_paths_that_exist(void **state)
{
    (void)state;
    expect_each((const char *const[]){"a() && b();", "x = a() ?: b();",
                                      "for (;; b()) { a(); continue; }", "do b(); while (a());",
                                      "switch (x) { case 1: a(); default: b(); }",
                                      "switch (a()) { case 1: return; } b();",
                                      "while (b()) switch (x) { case 1: a(); continue; }",
                                      "back: b(); a(); goto back;",
                                      "void *p = &&there; a(); goto *p; return; there: b();",
                                      "a(); __asm__ goto(\"\" :::: there); return; there: b();",
                                      "x = ({ a(); goto out; 1; }); return; out: b();",
                                      "while (ON) a(); b();", "int v[a()]; b();", NULL},
                true);
}

static void test_paths_that_do_not(void **state)
{
    (void)state;
    expect_each((const char *const[]){"x ? a() : b();", "if (x && a() && 0) b();",
                                      "if (!(x || (a() || 1))) b();", "while (1) a(); b();",
                                      "for (;; b()) { a(); break; }", "do { b(); a(); } while (0);",
                                      "ONCE(b(); a());", "switch (a()) { default: return; } b();",
                                      "a(); stop(); b();", "a(); x = sizeof b();",
                                      "a(); _Generic(x, int: 0, default: b());",
                                      "x = ({ a(); return; 1; }) + b();", NULL},
                false);
}

/* Only tree-sitter makes alternatives, so an `if` without its condition stands in for one. */
static bool leads_with_alternatives(const char *statements)
{
    g_autoptr(Unit) unit = parse_body(statements);
    Node *body = function_named(unit, "f")->body;
    FOR_EACH_NODE (node, body) {
        if (node->kind == NODE_LABEL)
            node->name = "first";
        if (node->kind == NODE_IF) {
            node->kind = NODE_ALTERNATIVES;
            node_set_children(node, unit->arena, node->children + 1, 2);
        }
    }
    return leads_from_a_to_b(unit->arena, body);
}

static void test_alternatives(void **state)
{
    (void)state;
    assert_false(leads_with_alternatives("if (x) a(); else b();"));
    assert_true(
        leads_with_alternatives("switch (a()) { if (x) { default: return; } return; } b();"));
    assert_true(
        leads_with_alternatives("a(); goto first; if (x) { first:; } else { second: b(); }"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_paths_that_exist),
                                       cmocka_unit_test(test_paths_that_do_not),
                                       cmocka_unit_test(test_alternatives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
