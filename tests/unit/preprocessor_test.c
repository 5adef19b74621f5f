#include "rewriters/preprocessor/substitute.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Source *add_source(Unit *unit, const char *text)
{
    Source *source = source_new(unit->arena, "/a.c", text, strlen(text));
    g_ptr_array_add(unit->sources, source);
    return source;
}

static void assert_expands(const char *definitions, const char *invocation, const char *expected)
{
    g_autoptr(Unit) unit = unit_new();
    add_source(unit, definitions);
    Macros *macros = macros_read(unit->arena, unit);
    const Macro *macro = macros_find_token(macros, tokens_of(unit->arena, invocation).items[0]);
    Substitution substitution = {
        .arena = unit->arena, .macros = macros, .line_break = "\n", .line = 7};
    const char *expanded = substitute(&substitution, macro_active_definition(macro), invocation);
    assert_string_equal(expanded ? expanded : "(does not fit)", expected);
}

static void test_one_level_is_expanded(G_GNUC_UNUSED void **state)
{
    assert_expands("#define A(x) B(x) + x\n#define B(x) x\n", "A(f(1, 2))", "B(f(1, 2)) + f(1, 2)");
    assert_expands("#define ALIAS real\n", "ALIAS(1)", "real(1)");
    assert_expands("#define A(x) x\n", "A(1, 2)", "(does not fit)");
}

static void test_tokens_stay_apart(G_GNUC_UNUSED void **state)
{
    assert_expands("#define NEG(x) -x\n", "NEG(-y)", "- -y");
    assert_expands("#define f(x) f(x, 0)\n", "f(1)", "(f)(1, 0)");
}

static void test_arguments_are_spelled(G_GNUC_UNUSED void **state)
{
    assert_expands("#define S(x) #x\n", "S(a  + \"b\\n\")", "\"a + \\\"b\\\\n\\\"\"");
    assert_expands("#define P(a, b) a ## b\n", "P(x, 1)", "x1");
    assert_expands("#define P(a, b) a##b\n#define X(a, b) P(a, b)\n", "X(v, __LINE__)", "P(v, 7)");
}

static void test_variable_arguments(G_GNUC_UNUSED void **state)
{
    assert_expands("#define L(f, ...) p(f, ##__VA_ARGS__)\n", "L(a)", "p(a)");
    assert_expands("#define L(f, ...) p(f, ##__VA_ARGS__)\n", "L(a, b, c)", "p(a, b, c)");
    assert_expands("#define L(f, ...) p(f __VA_OPT__(,) __VA_ARGS__)\n", "L(a, b)", "p(a , b)");
}

static void test_branch_conditions(G_GNUC_UNUSED void **state)
{
    const char *text = "#ifndef A\n#if B || C /* c */\nx\n#elif D\ny\n#endif\n#endif\n";
    g_autoptr(Unit) unit = unit_new();
    const Directives *directives = directives_read(unit->arena, add_source(unit, text));
    const Branch *x = directives_branch_at(directives, (uint32_t)(strchr(text, 'x') - text));
    const Branch *y = directives_branch_at(directives, (uint32_t)(strchr(text, 'y') - text));
    assert_string_equal(branch_condition(x, NULL, unit->arena), "!defined(A) && (B || C)");
    assert_string_equal(branch_condition(y, y->parent, unit->arena), "(!(B || C)) && D");
    assert_null(branch_condition(x->parent, y, unit->arena));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_level_is_expanded), cmocka_unit_test(test_tokens_stay_apart),
        cmocka_unit_test(test_arguments_are_spelled), cmocka_unit_test(test_variable_arguments),
        cmocka_unit_test(test_branch_conditions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
