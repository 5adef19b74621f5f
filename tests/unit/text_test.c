#include "rewriters/text/edits.h"
#include "rewriters/text/tokens.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char *joined_tokens(Arena *arena, const char *text)
{
    Tokens tokens = tokens_of(arena, text);
    GString *out = arena_string(arena);
    for (int i = 0; i < tokens.count; i++)
        g_string_append_printf(out, "[%s]", token_text(tokens.items[i], arena));
    return out->str;
}

static void test_tokens_are_longest_matches(G_GNUC_UNUSED void **state)
{
    g_autoptr(Arena) arena = arena_new();
    assert_string_equal(joined_tokens(arena, "a+++b<<=1e+3 L'\\''->x..."),
                        "[a][++][+][b][<<=][1e+3][L'\\''][->][x][...]");
}

static void test_comments_and_splices_hide_no_code(G_GNUC_UNUSED void **state)
{
    g_autoptr(Arena) arena = arena_new();
    assert_string_equal(joined_tokens(arena, "\xEF\xBB\xBF"
                                             "a // b \\\r\n c\r\n\"/*\" /* \" */ d"),
                        "[a][\"/*\"][d]");
}

static void test_directive_is_one_token(G_GNUC_UNUSED void **state)
{
    g_autoptr(Arena) arena = arena_new();
    assert_string_equal(joined_tokens(arena, "a # b\n #if c /*\n*/ \\\n d\ne"),
                        "[a][#][b][#if c /*\n*/ \\\n d][e]");
}

static void test_quoted_text_stays_text(G_GNUC_UNUSED void **state)
{
    g_autoptr(Arena) arena = arena_new();
    assert_string_equal(text_quote(arena, "a\"b\\?\?/\n"), "\"a\\\"b\\\\?\\?/\\012\"");
}

static void test_edits_apply_in_order_and_map_back(G_GNUC_UNUSED void **state)
{
    g_autoptr(Arena) arena = arena_new();
    const Source *source = source_new(arena, "/a.c", "one two three", strlen("one two three"));
    GPtrArray *edits = arena_list(arena);
    edits_add(edits, arena, source, (Span){4, 7}, "2");
    edits_add(edits, arena, source, (Span){5, 9}, "overlaps");
    edits_add(edits, arena, source, (Span){4, 4}, "b ");
    edits_add(edits, arena, source, (Span){4, 4}, "a ")->rank = RANK_SUPPORT;
    assert_string_equal(edits_apply(edits, arena)->str, "one a b 2 three");
    assert_int_equal(edits_offset_before(edits, 1), 1);
    assert_int_equal(edits_offset_before(edits, 8), 4);
    assert_int_equal(edits_offset_before(edits, 10), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tokens_are_longest_matches),
        cmocka_unit_test(test_comments_and_splices_hide_no_code),
        cmocka_unit_test(test_directive_is_one_token),
        cmocka_unit_test(test_quoted_text_stays_text),
        cmocka_unit_test(test_edits_apply_in_order_and_map_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
