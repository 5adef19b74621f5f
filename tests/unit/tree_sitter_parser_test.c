/* The model as tree-sitter fills it, and the survey that chooses what it reads. */
#include "tests/unit/describe.h"
#include "tool/parse/treesitter/file.h"
#include "tool/parse/treesitter/survey.h"

#include <string.h>

static Job job_for(Arena *arena, const char *text)
{
    const char *folder = temporary_folder(arena);
    write_file(
        arena, folder, "own.h",
        "#define VISIT(n) f((n) - 1)\ntypedef struct { char b[4 * 8]; int (*act)(int); } Box;\n",
        -1);
    return (Job){.path = write_file(arena, folder, "a.c", text, -1), .directory = folder};
}

static Unit *read_text(const char *text)
{
    g_autoptr(Arena) arena = arena_new();
    Job job = job_for(arena, text);
    Parsed parsed = parse_with_tree_sitter(&job);
    assert_int_equal(parsed.errors->len, 0);
    return parsed.unit;
}

static void statements_have_exact_spans(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        NodeKind kind;
        const char *expected;
    } cases[] = {
        {"int a = 1, *b; /* c */ LOG(a);", NODE_VARIABLE, "a = 1|b"},
        {"case 1: a(); b(); default: break;", NODE_CASE, "case 1: a();"},
        {"for (i = 0;;) n = (n) - 1;", NODE_BINARY, "(n) - 1"},
        {"for (i = 0;;) ;", NODE_EXPRESSION_STATEMENT, "i = 0;"},
        {"a();\n#ifdef X\nb();\n#endif\n", NODE_ALTERNATIVES, "#ifdef X\nb();\n#endif"},
        {"goto *next;", NODE_COMPUTED_GOTO, "goto *next;"},
        {"x = (size_t)*p;", NODE_CAST, "(size_t)*p"},
        {"if (a) {", NODE_IF, NULL},
        {"else b();", NODE_CALL, NULL},
        {"a() } { b();", NODE_CALL, NULL},
        {"#include \"more.inc\"\n", NODE_CALL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Arena) arena = arena_new();
        Source *source = source_new(arena, "/a.c", cases[i].text, strlen(cases[i].text));
        const Node *root = parse_statements(arena, source, (Span){0, source->length});
        assert_int_equal(root != NULL, cases[i].expected != NULL);
        if (root)
            assert_string_equal(describe(arena, source, root, cases[i].kind), cases[i].expected);
    }
}

static void no_call_is_lost(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"#include \"own.h\"\nint f(int n) { return VISIT(n) + sizeof(g(n)); }", "f"},
        {"#define CALL(x) do_##x()\nvoid f(void) { CALL(it); }", "do_it"},
        {"API(void) f(char __user *p) { each(p, q) { f(p); } }", "each f"},
        {"static int __init f(int (*g)(void)) __acquires(x) { return g() + f(g); }", "* f"},
        {"int f(a, b)\nint a; char *b;\n{ return f(a, b); }", "f"},
        {"int (f)(int n) { return (f)(n); }", "f"},
        {"int (*f(int n))(int) { return f(n); }", "f"},
        {"void f(int n) {\n#if A\nif (g(n)) {\n#else\nif (h(n)) {\n#endif\nf(n); } }", "g h f"},
        {"void f(int n) {\n#if 0\ng(;\n#endif\nf(n); }", "f"},
        {"#define MAKE(name) void name(void) { name(); }\nMAKE(made)\n", "made"},
        {"#define f(x) x(x)\nvoid g(void) { h(); }\nvoid k(void) { g(); }", "g"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Unit) unit = read_text(cases[i][0]);
        g_auto(GStrv) expected = g_strsplit(cases[i][1], " ", 0),
                      found = g_strsplit(callees(unit), " ", 0);
        if (g_strv_length(found) != g_strv_length(expected))
            fail_msg("%s calls %s", cases[i][0], callees(unit));
        for (char **name = expected; *name; name++)
            assert_true(g_strv_contains((const char *const *)found, *name));
    }
}

static void names_and_types_are_resolved(void **state)
{
    (void)state;
    g_autoptr(Unit) unit =
        read_text("#include \"own.h\"\n#define N 100\nenum { A = N, B };\nstatic int f(int);\n"
                  "int f(int n) { Box box; long row[B]; { int n = 1; box.act(n); } }");
    const Function *function = last_function(unit);
    Symbol **variables = (Symbol **)function->variables->pdata;
    assert_false(function->symbol->is_external);
    assert_int_equal(variables[1]->type->size, 40);
    assert_int_equal(variables[2]->type->size, 808);
    const Node *call = first_of(function->body, NODE_CALL);
    assert_string_equal(call->children[0]->symbol->record, "Box");
    assert_ptr_equal(call->children[1]->symbol, variables[3]);
}

static void the_survey_keeps_cycles_and_drops_the_rest(void **state)
{
    (void)state;
    static const char *const cycles[] = {
        "void f(int n) { f(n); }",
        "void f(int); static void (*const table[])(int) = {f}; void f(int n) { table[n](n); }",
        "struct s { void (*m)(struct s *); }; void f(struct s *p) { p->m(p); } struct s one = {f};",
        ("void set(struct s *p, void (*g)(void)) { p->m = g; } void f(void) { top->m(); }"
         "void wire(void) { set(top, &f); }"),
        "int f(void *a, void *b) { qsort(a, 1, 1, f); }",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cycles); i++) {
        g_autoptr(Arena) arena = arena_new();
        Job job =
            job_for(arena, arena_format(arena, "void idle(void) { puts(0); }\n%s", cycles[i]));
        GPtrArray *jobs = arena_list(arena);
        g_ptr_array_add(jobs, &job);
        Shelf *shelf = shelf_new(arena);
        Loaded loaded = {0};
        GHashTable *wanted =
            survey_project(arena, shelf, jobs, (LoadOptions){.threads = 1}, &loaded);
        g_autoptr(Unit) unit = parse_items(shelf, &job, g_hash_table_lookup(wanted, job.path)).unit;
        assert_int_equal(loaded.omitted_functions, 1);
        assert_true(unit->functions->len > 0);
        assert_string_not_equal(((Function *)unit->functions->pdata[0])->name, "idle");
    }
}

static char *outline_of_body(Arena *arena, const Function *function)
{
    GString *text = arena_string(arena);
    FOR_EACH_NODE (node, function->body)
        g_string_append_printf(text, "%d %d %u %u-%u %s\n", node->kind, node->op, node->count,
                               node->span.begin - function->body->span.begin,
                               node->span.end - function->body->span.begin,
                               node->name ? node->name : "");
    return text->str;
}

static void known_phrases_give_the_same_trees(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        "int a = n + 1, *b = &a; if (a < n) *b = g(a, 2); else return -a; do a--; while (a > 0);",
        "switch (n & 3) { case 1: n = g(n, 1); break; default: again: n *= 2; goto again; }",
        "struct s { int a; long b; } v = {1, 2}; for (;;) v.a = ({ n += 1; n; }); return (int)v.b;",
        "n = g(n, 1);\n#if A\nif (n > 1) {\n#else\nif (n > 2) {\n#endif\nn = g(n, 2); }",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autoptr(Arena) arena = arena_new();
        /* The first teaches the phrases that the others are made of. */
        g_autoptr(Unit) unit = read_text(arena_format(
            arena, "int one(int n) { %s }\nlong two(int n) { %s }\nlong three(int n) { %s }\n",
            bodies[i], bodies[i], bodies[i]));
        assert_int_equal(unit->functions->len, 3);
        FOR_EACH (const Function, function, unit->functions)
            assert_string_equal(outline_of_body(arena, function),
                                outline_of_body(arena, unit->functions->pdata[0]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_have_exact_spans),
        cmocka_unit_test(no_call_is_lost),
        cmocka_unit_test(known_phrases_give_the_same_trees),
        cmocka_unit_test(names_and_types_are_resolved),
        cmocka_unit_test(the_survey_keeps_cycles_and_drops_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
