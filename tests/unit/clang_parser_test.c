/* The model as libclang fills it. Results pass through a worker's image, which this tests too. */
#include "tests/unit/describe.h"
#include "tests/unit/parse_text.h"

#define MACROS                                                                                     \
    "#define ID(x) x\n#define ADD(a, b) a + b\n#define K 1\n#define ALIAS ID\n#define CAT(a, b) "  \
    "a##b\n"                                                                                       \
    "#define TWO() g(); g()\n#define WHOLE() g();\n#define DO(x) do { x; } while (0)\n#define "    \
    "END ;\n"                                                                                      \
    "#define NOTHING\n#define RENAMED g\n#define UNTIL(c) for (; !(c);)\n#define STEP(s) for (;; " \
    "s)\n"                                                                                         \
    "#define FROM(s) for (s;;)\nint g();\n"

static Unit *parse_body(const char *body)
{
    g_autofree char *text = g_strdup_printf(MACROS "int f(int n) { %s }", body);
    return parse_text(text);
}

static void spans_are_exact(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        NodeKind kind;
        const char *expected;
    } cases[] = {
        {"return ADD(n, n);", NODE_BINARY, "@ADD(n, n)@"},
        {"return n + ID(n);", NODE_BINARY, "n + ID(n)@"},
        {"return K + g(n);", NODE_BINARY, "@K + g(n)"},
        {"return n + ID(K);", NODE_BINARY, "n + ID(K)@"},
        {"return n + ALIAS(n);", NODE_BINARY, "n + ALIAS(n)@"},
        {"return n + CAT(I, D)(n);", NODE_BINARY, "n + CAT(I, D)(n)@"},
        {"RENAMED(n);", NODE_CALL, "@RENAMED(n)"},
        {"n++;ID(n);", NODE_EXPRESSION_STATEMENT, "n++;|@ID(n);"},
        {"TWO();", NODE_EXPRESSION_STATEMENT, "@TWO()@|@TWO();"},
        {"WHOLE();", NODE_EXPRESSION_STATEMENT, "@WHOLE()@"},
        {"DO(n++) /* why */ ;", NODE_DO, "@DO(n++) /* why */ ;"},
        {"return n END", NODE_RETURN, "return n END@"},
        {"return n NOTHING;", NODE_RETURN, "return n NOTHING;"},
        {"n = 1\n#if 0\n;\n#endif\n;", NODE_EXPRESSION_STATEMENT, "n = 1\n#if 0\n;\n#endif\n;"},
        {"if (n) while (n) n--; g();", NODE_IF, "if (n) while (n) n--;"},
        {"__attribute__((unused)) int m;", NODE_VARIABLE, "m"},
        {"switch (n) { case 1: __attribute__((fallthrough)); case 2:; }", NODE_CASE,
         "case 1: __attribute__((fallthrough));|case 2:;"},
        {"int a[] = {[1] = 2, 3};", NODE_ELEMENT, "[1] = 2|3"},
        {"_Static_assert(1, \"\");", NODE_DECLARATION, "_Static_assert(1, \"\");"},
        {"struct s { enum e { A } m; }; typedef int T; int h(void);", NODE_LOCAL_NAME,
         "s|e|A|T|h(void)"},
        {"return (long)(int (*)[n])0;", NODE_OTHER, "(int (*)[n])0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Unit) unit = parse_body(cases[i].body);
        assert_string_equal(describe_last(unit, cases[i].kind), cases[i].expected);
    }
}

static void for_parts_keep_their_places(void **state)
{
    (void)state;
    static const char *const loops[] = {"for (n++;;);", "for (; n++;);", "for (;; n++);",
                                        "FROM(n++);",   "UNTIL(n++);",   "STEP(n++);"};
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        g_autoptr(Unit) unit = parse_body(loops[i]);
        const Node *loop = first_of(last_function(unit)->body, NODE_FOR);
        for (size_t part = 0; part < 3; part++)
            assert_int_equal(loop->children[part]->kind != NODE_EMPTY, part == i % 3);
    }
}

static void only_what_runs_is_a_call(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"return sizeof(f(1)) + __builtin_constant_p(f(1));", ""},
        {"__typeof__(f(1)) a = g(); return (__typeof__(f(1)))a;", "g"},
        {"return f(1) ?: g();", "f g"},
        {"return sizeof(int[f(1)]);", "f"},
        {"int a[f(1)][g()]; typedef int T[g()];", "f g g"},
        {"return _Generic(n, long: f(1), int: g(), default: f(2));", "g"},
        {"typedef int T; return _Generic(1.0, int: f(1), default: g());", "g"},
        {"return __builtin_choose_expr(0, f(1), g());", "g"},
        {"return (f)(1) + (*f)(2) + (&f)(3);", "f f f"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Unit) unit = parse_body(cases[i][0]);
        assert_string_equal(callees(unit), cases[i][1]);
    }
}

static void declarators_can_be_assigned(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"const Size x", "Size x"},
        {"Constant x", "Size x"},
        {"const char *const x", "const char *x"},
        {"volatile int *restrict x", "volatile int *restrict x"},
        {"int (*x)[3]", "int (*x)[3]"},
        {"int (*(*x)(int, ...))(void)", "int (*(*x)(int, ...))(void)"},
        {"const Row x", "const int *x"},
        {"int x[const 2][3]", "int (*x)[3]"},
        {"int x(void)", "int (*x)(void)"},
        {"_Atomic int x", "_Atomic(int) x"},
        {"bool x", "_Bool x"},
        {"const Anonymous x", "Anonymous x"},
        {"__typeof__(1L) x", "long x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("#include <stdbool.h>\ntypedef long Size; typedef const Size Constant; "
                            "typedef int Row[4];"
                            "typedef struct { int m; } Anonymous; void f(%s) {}",
                            cases[i][0]);
        g_autoptr(Unit) unit = parse_text(text);
        Declarator written = ((Symbol *)last_function(unit)->variables->pdata[0])->type->declarator;
        assert_string_equal(arena_format(unit->arena, "%sx%s", written.before, written.after),
                            cases[i][1]);
    }
}

static void conversions_and_attributes_are_seen(void **state)
{
    (void)state;
    g_autoptr(Unit) unit = parse_text(
        "#include <stdnoreturn.h>\nnoreturn void a(void); void b(void) "
        "__attribute__((__noreturn__));"
        "void drop(int *); struct s { unsigned bits : 3; };"
        "int f(p, q) struct s *p; int q[2]; { _Alignas(16 * 2) int wide; _Alignas(short) char c;"
        "int held __attribute__((cleanup(drop))); struct { int m; } unnamed; a(); b();"
        "return p->bits + *(q + 1); }");
    const Function *function = last_function(unit);
    Symbol **variables = (Symbol **)function->variables->pdata;
    assert_true(function->is_old_style);
    assert_int_equal(variables[2]->alignment, 32);
    assert_int_equal(variables[3]->alignment, 2);
    assert_string_equal(variables[4]->cleanup->name, "drop");
    assert_null(variables[5]->type->declarator.before);
    assert_true(variables[5]->type->is_local);
    FOR_EACH_NODE (node, function->body)
        if (node->kind == NODE_CALL)
            assert_true(node_callee(node)->is_noreturn);
    const Node *member = first_of(function->body, NODE_MEMBER);
    assert_string_equal(member->type->identity, "unsigned int");
    assert_string_equal(member->converted->identity, "int");
    assert_string_equal(member->symbol->record, "struct s");
    assert_string_equal(first_of(function->body, NODE_PARENTHESES)->type->identity, "int *");
    assert_true(g_hash_table_contains(unit->macros, "noreturn"));
    const Source *header = unit->sources->pdata[1];
    assert_true(header->is_system && header->length > 0);
    assert_ptr_equal(header->included_at.source, function->source);
}

static void old_code_and_foreign_flags_parse(void **state)
{
    (void)state;
    Parsed parsed = parse_text_with_flags(
        "f(n) { int *p = n; return later(p); }",
        (const char *const[]){"-Werror", "-Wall", "-fconserve-stack", "-march=nonsense",
                              "-std=c1234", "-pedantic-errors", NULL});
    g_autoptr(Unit) unit = parsed.unit;
    assert_int_equal(parsed.errors->len, 0);
    assert_string_equal(callees(unit), "later");
}

static void errors_have_a_place_and_leave_no_trees(void **state)
{
    (void)state;
    Parsed parsed = parse_text_with_flags("int f(void) {\n\treturn missing; }", NULL);
    g_autoptr(Unit) unit = parsed.unit;
    assert_int_equal(unit->functions->len, 0);
    assert_string_equal(((ParseError *)parsed.errors->pdata[0])->rendered,
                        "/virtual/input.c:2:9: error: use of undeclared identifier 'missing'\n"
                        "\treturn missing; }\n\t       ^\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_are_exact),
        cmocka_unit_test(for_parts_keep_their_places),
        cmocka_unit_test(only_what_runs_is_a_call),
        cmocka_unit_test(declarators_can_be_assigned),
        cmocka_unit_test(conversions_and_attributes_are_seen),
        cmocka_unit_test(old_code_and_foreign_flags_parse),
        cmocka_unit_test(errors_have_a_place_and_leave_no_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
