/* Bad input, the workers, the fallback and the cache. */
#include "tests/unit/describe.h"
#include "tool/parse/cache.h"
#include "tool/parse/input.h"
#include "tool/parse/load.h"
#include "tool/parse/workers.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Job *add_job(Arena *arena, GPtrArray *jobs, const char *folder, const char *text,
                    gssize length)
{
    Job *job = ARENA_NEW(arena, Job, 1);
    job->path = write_file(arena, folder, arena_format(arena, "%u.c", jobs->len), text, length);
    job->directory = folder;
    g_ptr_array_add(jobs, job);
    return job;
}

static const char *repeated(Arena *arena, const char *head, const char *part, int count,
                            const char *tail)
{
    GString *text = g_string_append(arena_string(arena), head);
    while (count--)
        g_string_append(text, part);
    return g_string_append(text, tail)->str;
}

static void bad_files_fail_alone(void **state)
{
    (void)state;
    g_autoptr(Arena) arena = arena_new();
    const char *folder = temporary_folder(arena);
    GPtrArray *jobs = arena_list(arena);
    add_job(arena, jobs, folder, "\xFF\xFEi\0n\0t\0", 8);
    add_job(arena, jobs, folder, "\177ELF\2\1\1\0\0\0\0\0", 12);
    assert_int_equal(
        truncate(add_job(arena, jobs, folder, "", 0)->path, (INPUT_MAX_MEGABYTES + 1L) << 20), 0);
    add_job(arena, jobs, folder,
            repeated(arena, "void f(int n) { if (n);", "else if (n);", 100000, "}"), -1);
    add_job(arena, jobs, folder, repeated(arena, "int f(int n) { return ", "!", 1000000, "n; }"),
            -1);
    assert_int_equal(mkfifo(arena_format(arena, "%s/silent.h", folder), 0600), 0);
    add_job(arena, jobs, folder, "#include \"silent.h\"\n", -1);
    add_job(arena, jobs, folder, "int f(void) { return 1; }", -1);
    static const char *const expected[] = {"UTF-16",    "binary", "larger than",
                                           "'else if'", "nested", "seconds"};

    g_autofree Parsed *results = workers_parse(&(Batch){.jobs = jobs, .threads = 2, .seconds = 5});
    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(Unit) unit = results[i].unit;
        assert_int_equal(unit->functions->len, i == G_N_ELEMENTS(expected));
        if (i < G_N_ELEMENTS(expected))
            assert_non_null(
                strstr(((ParseError *)results[i].errors->pdata[0])->message, expected[i]));
    }
}

static void what_does_not_compile_is_still_read(void **state)
{
    (void)state;
    g_autoptr(Arena) arena = arena_new();
    const char *folder = temporary_folder(arena);
    GPtrArray *jobs = arena_list(arena);
    add_job(arena, jobs, folder, "int f(void) { return f(); }", -1);
    const Job *broken =
        add_job(arena, jobs, folder, "#include <absent.h>\nT g(void) { return g(); }", -1);
    add_job(arena, jobs, folder, "\xFF\xFEi\0n\0t\0", 8);
    Loaded loaded = load_units(arena, jobs, (LoadOptions){.threads = 2});
    assert_int_equal(loaded.units->len, 2);
    assert_int_equal(loaded.failures->len, 1);
    assert_int_equal(loaded.fallbacks->len, 1);
    assert_ptr_equal(((FileProblem *)loaded.fallbacks->pdata[0])->job, broken);
    assert_string_equal(callees(loaded.units->pdata[1]), "g");
}

static void keep(void *cache, const Job *job, const Unit *unit, const GByteArray *image)
{
    cache_store(cache, job, unit, image);
}

static bool is_cached(const char *folder, const Job *job)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Unit) unit = cache_find(cache_open(arena, folder), job).unit;
    if (unit)
        assert_string_equal(callees(unit), "g");
    return unit != NULL;
}

static void the_cache_notices_every_change(void **state)
{
    (void)state;
    g_autoptr(Arena) arena = arena_new();
    const char *folder = temporary_folder(arena), *headers = temporary_folder(arena),
               *store = temporary_folder(arena);
    GPtrArray *jobs = arena_list(arena);
    write_file(arena, headers, "a.h", "#define CALL g()\n", -1);
    Job *job = add_job(arena, jobs, folder, "#include \"a.h\"\nvoid f(void) { CALL; }", -1);
    job->flags = (const char *const[]){"-I", headers, NULL};
    assert_false(is_cached(store, job));
    g_autofree Parsed *results = workers_parse(
        &(Batch){jobs, NULL, 1, INPUT_MAX_SECONDS, true, keep, cache_open(arena, store)});
    unit_free(results[0].unit);
    assert_true(is_cached(store, job));

    Job other = *job;
    other.flags = (const char *const[]){"-I", headers, "-DX", NULL};
    assert_false(is_cached(store, &other));
    write_file(arena, headers, "a.h", "#define CALL h()\n", -1);
    assert_false(is_cached(store, job));
    write_file(arena, headers, "a.h", "#define CALL g()\n", -1);
    assert_true(is_cached(store, job));
    const char *shadow = write_file(arena, folder, "a.h", "", -1);
    assert_false(is_cached(store, job));
    g_remove(shadow);
    assert_true(is_cached(store, job));

    g_autoptr(GDir) entries = g_dir_open(store, 0, NULL);
    assert_int_equal(truncate(arena_format(arena, "%s/%s", store, g_dir_read_name(entries)), 600),
                     0);
    assert_false(is_cached(store, job));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_files_fail_alone),
        cmocka_unit_test(what_does_not_compile_is_still_read),
        cmocka_unit_test(the_cache_notices_every_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
