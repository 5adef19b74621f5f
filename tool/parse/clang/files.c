/* Files, macro invocations and places. libclang's extents mislead at macros, so an end is mapped
 * to where the compiler met it and then widened by the table of outermost invocations. */
#include "tool/parse/clang/reader.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_ALIAS_CHAIN = 32 };

Source *reader_source(Reader *self, CXFile file)
{
    if (!file)
        return NULL;
    if (file != self->last_file) {
        self->last_file = file;
        self->last_source = g_hash_table_lookup(self->sources, file);
    }
    if (self->last_source)
        return self->last_source;

    const char *name = reader_string(self->scratch, clang_getFileName(file));
    g_autofree char *joined = g_path_is_absolute(name)
                                  ? g_strdup(name)
                                  : g_build_filename(self->job->directory, name, NULL);
    char *resolved = realpath(joined, NULL);
    const char *path =
        resolved ? arena_adopt(self->scratch, resolved, free)
                 : arena_adopt(self->scratch, g_canonicalize_filename(joined, NULL), g_free);
    /* One file has a CXFile for each way in which its name was spelled. */
    FOR_EACH (Source, source, self->unit->sources)
        if (strcmp(source->path, path) == 0)
            self->last_source = source;
    if (!self->last_source) {
        size_t length = 0;
        const char *text = clang_getFileContents(self->translation, file, &length);
        self->last_source = source_new(self->arena, path, text ? text : "", length);
        g_ptr_array_add(self->unit->sources, self->last_source);
    }
    g_hash_table_insert(self->sources, file, self->last_source);
    return self->last_source;
}

typedef void Decomposer(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Place decompose(Reader *self, Decomposer *decomposer, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    decomposer(location, &file, NULL, NULL, &offset);
    return file ? (Place){reader_source(self, file), offset} : (Place){0};
}

Place reader_expansion(Reader *self, CXSourceLocation location)
{
    return decompose(self, clang_getExpansionLocation, location);
}

static bool is_same_place(Place self, Place other)
{
    return self.source == other.source && self.offset == other.offset;
}

Place reader_name_place(Reader *self, CXSourceLocation location, Spelling *spelling)
{
    Place met = reader_expansion(self, location);
    const Invocation *invocation = met.source ? source_invocation_at(met.source, met.offset) : NULL;
    *spelling = SPELLED_PLAINLY;
    if (!invocation)
        return met;
    Place spelled = decompose(self, clang_getSpellingLocation, location);
    if (spelled.source == met.source && span_holds(invocation->span, spelled.offset)) {
        *spelling = SPELLED_IN_ARGUMENT;
        return spelled;
    }
    *spelling = SPELLED_BY_MACRO;
    return (Place){met.source, invocation->span.begin};
}

/* Code that an #include brings into a definition is put at that directive. */
static Place place_in_definition(Reader *self, Place place)
{
    if (place.source && place.source != self->source && self->function)
        self->function->spans_files = true;
    while (place.source && place.source != self->source)
        place = place.source->included_at;
    if (!place.source && self->function)
        place.offset = self->function->name_offset;
    return place;
}

void reader_set_begin(Reader *self, Node *node, CXSourceLocation begin)
{
    Place place = place_in_definition(self, reader_expansion(self, begin));
    const Invocation *invocation = source_invocation_at(self->source, place.offset);
    node->begins_in_macro = invocation != NULL;
    node->span.begin = invocation ? invocation->span.begin : place.offset;
}

void reader_set_end(Reader *self, Node *node, CXSourceLocation end)
{
    Place met = reader_expansion(self, end);
    uint32_t offset = place_in_definition(self, met).offset;
    /* An end in an argument maps to where its invocation begins, any other to just past the last
     * byte, where the next invocation may begin too. */
    const Invocation *invocation = source_invocation_at(self->source, offset);
    if (!invocation || is_same_place(met, decompose(self, clang_getSpellingLocation, end)))
        invocation = offset ? source_invocation_at(self->source, offset - 1) : NULL;
    node->ends_in_macro = invocation != NULL;
    node->span.end = MAX(invocation ? invocation->span.end : offset, node->span.begin);
}

static int compare_offset_to_span(const void *offset, const void *span)
{
    uint32_t at = *(const uint32_t *)offset;
    return at < ((const Span *)span)->begin ? -1 : at >= ((const Span *)span)->end;
}

Token reader_next_token(const Source *source, Lexer *lexer)
{
    for (;;) {
        Token token = lexer_next_code(lexer);
        bool is_skipped = source->skipped->len &&
                          bsearch(&token.span.begin, source->skipped->data, source->skipped->len,
                                  sizeof(Span), compare_offset_to_span);
        if (token.kind == TOKEN_END || (token.kind != TOKEN_DIRECTIVE && !is_skipped))
            return token;
    }
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    Reader *self = data;
    guint known = self->unit->sources->len;
    Source *source = reader_source(self, file);
    if (self->unit->sources->len == known || depth == 0)
        return;
    Place at = reader_expansion(self, stack[0]);
    if (!at.source) /* -include acts before the first line */
        at = (Place){self->unit->sources->pdata[0], 0};
    /* The location is the file name's; the directive begins at the '#'. */
    uint32_t hash = at.offset;
    while (hash > 0 && at.source->text[hash] != '#')
        hash--;
    source->included_at = (Place){at.source, hash};
    source->is_system = at.source->is_system;
}

void reader_read_inclusions(Reader *self)
{
    reader_source(self, clang_getFile(self->translation, self->job->path));
    clang_getInclusions(self->translation, add_inclusion, self);
}

/* Whether the macro's replacement ends in the name of a function-like macro. */
static bool is_alias(Reader *self, GHashTable *definitions, CXCursor macro)
{
    for (int step = 0; step < LONGEST_ALIAS_CHAIN; step++) {
        CXToken *tokens = NULL;
        unsigned count = 0;
        clang_tokenize(self->translation, clang_getCursorExtent(macro), &tokens, &count);
        const CXCursor *next = NULL;
        if (count > 1) {
            CXString last = clang_getTokenSpelling(self->translation, tokens[count - 1]);
            next = g_hash_table_lookup(definitions, reader_string(self->scratch, last));
        }
        clang_disposeTokens(self->translation, tokens, count);
        if (!next || clang_equalCursors(*next, macro))
            return false;
        if (clang_Cursor_isMacroFunctionLike(*next))
            return true;
        macro = *next;
    }
    return false;
}

/* Extends an invocation over each following "(...)" that its expansion goes on to consume. */
static uint32_t end_of_invocation(Reader *self, GHashTable *definitions, CXCursor expansion,
                                  Place begin)
{
    CXFile file = NULL;
    unsigned end = 0;
    clang_getExpansionLocation(clang_getRangeEnd(clang_getCursorExtent(expansion)), &file, NULL,
                               NULL, &end);
    Lexer lexer = lexer_over(begin.source->text, (Span){end, begin.source->length});
    for (bool is_first = true; token_is(lexer_next_code(&lexer), "("); is_first = false) {
        bool is_consumed =
            is_first && is_alias(self, definitions, clang_getCursorReferenced(expansion));
        bool is_decided = is_consumed;
        for (unsigned depth = 1; depth > 0;) {
            Token token = reader_next_token(begin.source, &lexer);
            if (token.kind == TOKEN_END)
                return end;
            depth += token_is(token, "(") - token_is(token, ")");
            /* A pasted name shows only in what became of the arguments. */
            if (!is_decided && token.kind != TOKEN_PUNCTUATOR) {
                CXSourceLocation used =
                    clang_getLocationForOffset(self->translation, file, token.span.begin);
                is_decided = is_consumed = is_same_place(reader_expansion(self, used), begin);
            }
        }
        if (!is_consumed)
            break;
        end = lexer.offset;
    }
    return end;
}

static void add_invocation(Reader *self, GHashTable *definitions, CXCursor expansion, Place place)
{
    GArray *invocations = place.source->invocations;
    if (invocations->len &&
        span_holds(g_array_index(invocations, Invocation, invocations->len - 1).span, place.offset))
        return;
    CXCursor macro = clang_getCursorReferenced(expansion);
    Invocation invocation = {{place.offset, end_of_invocation(self, definitions, expansion, place)},
                             reader_expansion(self, clang_getCursorLocation(macro))};
    g_array_append_val(invocations, invocation);
}

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return a->begin != b->begin ? (a->begin > b->begin) - (a->begin < b->begin)
                                : (a->end < b->end) - (a->end > b->end);
}

/* Sorts elements that begin with a Span and drops those within another, which a file that is
 * included twice has. */
static void keep_outermost(GArray *array)
{
    g_array_sort(array, compare_spans);
    size_t size = g_array_get_element_size(array);
    guint kept = 0;
    uint32_t end = 0;
    for (guint i = 0; i < array->len; i++) {
        const Span *span = (const Span *)(void *)(array->data + i * size);
        if (span->begin < end)
            continue;
        end = span->end;
        memmove(array->data + kept++ * size, span, size);
    }
    g_array_set_size(array, kept);
}

/* A file that is included again may skip what it read before, as under an include guard. Only
 * its first inclusion counts. */
static void read_skipped(Reader *self, CXFile file, Source *source)
{
    CXSourceRangeList *list = clang_getSkippedRanges(self->translation, file);
    for (unsigned i = 0; i < list->count; i++) {
        Span span = {reader_expansion(self, clang_getRangeStart(list->ranges[i])).offset,
                     reader_expansion(self, clang_getRangeEnd(list->ranges[i])).offset};
        g_array_append_val(source->skipped, span);
    }
    clang_disposeSourceRangeList(list);
    keep_outermost(source->skipped);
}

static void add_macro(Reader *self, GHashTable *definitions, CXCursor *cursor, Place place)
{
    char *name = (char *)reader_string(self->arena, clang_getCursorSpelling(*cursor));
    g_hash_table_insert(definitions, name, cursor);
    if (self->for_analysis)
        return;
    g_hash_table_add(self->unit->macros, name);
    if (!g_hash_table_contains(self->unit->names, name)) {
        Place *first = ARENA_NEW(self->arena, Place, 1);
        *first = place;
        g_hash_table_insert(self->unit->names, name, first);
    }
}

void reader_read_preprocessing(Reader *self, const GArray *top_level)
{
    GHashTable *definitions = arena_map_by_name(self->scratch);
    GHashTable *met = arena_map_by_address(self->scratch);
    for (guint i = 0; i < top_level->len; i++) {
        CXCursor *cursor = &g_array_index(top_level, CXCursor, i);
        CXSourceLocation location = clang_getCursorLocation(*cursor);
        Place place = reader_expansion(self, location);
        if (place.source && g_hash_table_add(met, (void *)place.source)) {
            Source *source = (Source *)place.source;
            source->is_system =
                source->included_at.source && clang_Location_isInSystemHeader(location);
            if (!source->is_system)
                read_skipped(self, self->last_file, source);
        }
        bool is_own = place.source && !place.source->is_system;
        if (cursor->kind == CXCursor_MacroDefinition && (is_own || !self->for_analysis))
            add_macro(self, definitions, cursor, place);
        else if (cursor->kind == CXCursor_MacroExpansion && is_own)
            add_invocation(self, definitions, *cursor, place);
    }
    FOR_EACH (Source, source, self->unit->sources) {
        keep_outermost(source->invocations);
        if (source->included_at.source && !g_hash_table_contains(met, source))
            source->is_system = source->included_at.source->is_system;
    }
}
