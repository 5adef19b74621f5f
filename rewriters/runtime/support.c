#include "rewriters/runtime/support.h"

#include "rewriters/runtime/clashes.h"

#include <string.h>

#define BLOCK_BEGIN "/* Support for the functions that unrecurse turned into loops. */"
#define BLOCK_END "/* End of the support for unrecurse. */"
#define INCLUDE_LINE "#include <unrecurse.h>"

extern const char runtime_source[];

typedef struct Section {
    const char *guard;
    Span span;
    GHashTable *words;
    bool is_needed;
} Section;

void support_append_prefixed(GString *out, const char *prefix, const char *text, size_t length)
{
    bool is_quoted = false;
    for (size_t i = 0; i < length; i++) {
        is_quoted ^= text[i] == '"' && (i == 0 || (text[i - 1] != '\\' && text[i - 1] != '\''));
        if (text[i] != '`' || is_quoted || !g_ascii_isalpha(text[i + 1])) {
            g_string_append_c(out, text[i]);
            continue;
        }
        for (const char *letter = prefix; *letter; letter++)
            g_string_append_c(out,
                              g_ascii_isupper(text[i + 1]) ? g_ascii_toupper(*letter) : *letter);
    }
}

static bool has_word_with(const char *text, const char *prefix)
{
    for (const char *at = text; (at = strstr(at, prefix)); at++)
        if (at == text || !(g_ascii_isalnum(at[-1]) || at[-1] == '_'))
            return true;
    return false;
}

static bool is_prefix_taken(Session *session, const char *prefix)
{
    g_autofree char *upper = g_ascii_strup(prefix, -1);
    g_autofree char *chunks = g_strconcat(upper, "CHUNKS_1", NULL),
                    *copy = g_strconcat(upper, "COPY_1", NULL);
    FOR_EACH (const Unit, unit, session->units) {
        if (g_hash_table_contains(unit->macros, chunks) ||
            g_hash_table_contains(unit->macros, copy))
            continue;
        FOR_EACH (const Source, source, unit->sources)
            if (!source->is_system &&
                (has_word_with(source->text, prefix) || has_word_with(source->text, upper)) &&
                !strstr(source->text, chunks) && !strstr(source->text, copy))
                return true;
    }
    return false;
}

const char *support_choose_prefix(Session *session)
{
    const char *prefix = "ur_";
    for (unsigned number = 2; is_prefix_taken(session, prefix); number++)
        prefix = arena_format(session->arena, "ur%u_", number);
    return prefix;
}

static GPtrArray *read_sections(Arena *arena)
{
    GPtrArray *sections = arena_list(arena);
    for (const char *at = runtime_source; (at = strstr(at, "#ifndef UR_"));) {
        Section *section = ARENA_NEW(arena, Section, 1);
        const char *guard = at + strlen("#ifndef ");
        section->guard = arena_text(arena, guard, strcspn(guard, "\n"));
        const char *last_line = arena_format(arena, "#endif /* %s */\n", section->guard);
        section->span.begin = (uint32_t)(at - runtime_source);
        at = strstr(at, last_line) + strlen(last_line);
        section->span.end = (uint32_t)(at - runtime_source);
        section->words = arena_map_by_name(arena);
        text_collect_words(arena, section->words, runtime_source, section->span);
        g_ptr_array_add(sections, section);
    }
    return sections;
}

/* A name belongs to the first section that mentions it. Returns whether that is newly needed. */
static bool need_word(const GPtrArray *sections, const char *word)
{
    FOR_EACH (Section, section, sections) {
        if (g_hash_table_contains(section->words, word)) {
            bool is_new = !section->is_needed;
            section->is_needed = true;
            return is_new;
        }
    }
    return false;
}

static bool need_words(Arena *arena, const GPtrArray *sections, GHashTable *words,
                       const char *prefix)
{
    bool is_any_new = false;
    GHashTableIter all;
    void *key;
    for (g_hash_table_iter_init(&all, words); g_hash_table_iter_next(&all, &key, NULL);) {
        const char *word = key;
        if (g_ascii_strncasecmp(word, prefix, strlen(prefix)) == 0)
            is_any_new |= need_word(sections, arena_format(arena, "%s%s",
                                                           g_ascii_isupper(*word) ? "UR_" : "ur_",
                                                           word + strlen(prefix)));
    }
    return is_any_new;
}

/* Returns whether `text` needs a section that was not needed before. */
static bool need_text(Session *session, const GPtrArray *sections, const char *text, Span span)
{
    GHashTable *words = arena_map_by_name(session->arena);
    text_collect_words(session->arena, words, text, span);
    bool is_any_new = need_words(session->arena, sections, words, session->prefix);
    for (guint i = sections->len; is_any_new && i-- > 0;) {
        const Section *section = sections->pdata[i];
        if (section->is_needed)
            need_words(session->arena, sections, section->words, "ur_");
    }
    return is_any_new;
}

/* -Wunused-macros takes a test for a use. */
static void append_macro_tests(GString *code, Arena *arena)
{
    GString *test = g_string_append(arena_string(arena), "#if 0");
    GHashTable *seen = arena_map_by_name(arena);
    size_t line = 0;
    for (const char *at = code->str; (at = strstr(at, "#define UR_"));) {
        at += strlen("#define ");
        char *name = arena_text(arena, at, strcspn(at, " (\n"));
        if (!g_hash_table_add(seen, name))
            continue;
        if (test->len - line + strlen(name) > 86) {
            line = test->len;
            g_string_append(test, " \\\n   ");
        }
        g_string_append_printf(test, " + defined %s", name);
    }
    g_string_append_printf(code, "%s\n/* Not every file uses every macro. */\n#endif\n", test->str);
}

static const char *block_code(Arena *arena, const GPtrArray *sections)
{
    const Section *first = sections->pdata[0];
    const char *opening = strstr(runtime_source, "#ifdef __GNUC__");
    GString *code = g_string_append_len(arena_string(arena), opening,
                                        runtime_source + first->span.begin - opening);
    FOR_EACH (const Section, section, sections)
        if (section->is_needed)
            g_string_append_c(g_string_append_len(code, runtime_source + section->span.begin,
                                                  section->span.end - section->span.begin),
                              '\n');
    append_macro_tests(code, arena);
    return g_string_append(code, g_strrstr(runtime_source, "#ifdef __GNUC__"))->str;
}

/* The block that an earlier run left, with the blank line after it; or an empty span. */
static Span old_block(const Source *source)
{
    const char *begin = strstr(source->text, BLOCK_BEGIN),
               *end = begin ? strstr(begin, BLOCK_END) : NULL;
    if (!end)
        return (Span){0, 0};
    end += strlen(BLOCK_END);
    return (Span){(uint32_t)(begin - source->text),
                  (uint32_t)(end + strspn(end, "\r\n") - source->text)};
}

/* At or above `offset`, and outside every #if that does not also hold `other`. */
static uint32_t place_for_both(const Directives *directives, uint32_t offset, uint32_t other)
{
    uint32_t first = MIN(offset, other);
    const Branch *common = branch_common(directives_branch_at(directives, offset),
                                         directives_branch_at(directives, other));
    for (const Branch *branch = directives_branch_at(directives, first); branch != common;
         branch = branch->parent)
        first = branch->group->span.begin;
    return first;
}

void support_add(Session *session, const GPtrArray *uses, GPtrArray *edits, bool may_include)
{
    Arena *arena = session->arena;
    const Function *function = ((const SupportUse *)uses->pdata[0])->function;
    const Source *source = function->source;
    const Directives *directives =
        macros_directives(session_macros(session, function->unit), source);
    GPtrArray *sections = read_sections(arena);
    Span old = old_block(source);
    need_text(session, sections, source->text, old);
    bool is_any_new = false, includes = may_include;
    GHashTable *users = arena_map_by_address(arena);
    g_autofree char *upper = g_ascii_strup(session->prefix, -1);
    FOR_EACH (const Edit, edit, edits) {
        is_any_new |=
            need_text(session, sections, edit->text, (Span){0, (uint32_t)strlen(edit->text)});
        if (has_word_with(edit->text, session->prefix) || has_word_with(edit->text, upper))
            g_hash_table_add(users, (void *)edit->owner);
    }
    uint32_t place = old.end ? old.begin : UINT32_MAX;
    FOR_EACH (const SupportUse, use, uses) {
        if (g_hash_table_contains(users, use->function)) {
            place =
                place_for_both(directives, use->offset, place == UINT32_MAX ? use->offset : place);
            includes &= use->includes_runtime;
        }
    }
    const char *included = strstr(source->text, INCLUDE_LINE);
    if (place == UINT32_MAX || (included && included - source->text < place) ||
        (old.end && place == old.begin && !is_any_new))
        return;
    if (old.end)
        edits_add(edits, arena, source, old, "");
    GString *text = arena_string(arena);
    if (place > 3 && !text_starts_line(source->text, place))
        g_string_append_c(text, '\n');
    if (includes && !old.end && strcmp(session->prefix, "ur_") == 0)
        g_string_append(text, INCLUDE_LINE "\n\n");
    else
        g_string_append_printf(
            text, BLOCK_BEGIN "\n%s" BLOCK_END "\n\n",
            clashes_avoid(session, function, block_code(arena, sections), edits));
    g_string_replace(text, "\n", text_newline_at(source, place), 0);
    edits_add(edits, arena, source, (Span){place, place}, text->str)->rank = RANK_SUPPORT;
}
