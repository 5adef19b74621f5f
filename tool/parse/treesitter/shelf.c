#include "tool/parse/treesitter/shelf.h"

#include "tool/parse/input.h"
#include "tool/parse/treesitter/phrases.h"

#include <stdlib.h>
#include <string.h>

struct Shelf {
    GMutex lock;
    Arena *arena;
    GHashTable *headers; /* a path, as joined or as resolved, to its Outline or to NULL */
    Phrasebook *phrases;
};

Shelf *shelf_new(Arena *arena)
{
    Shelf *self = ARENA_NEW(arena, Shelf, 1);
    self->arena = arena_adopt(arena, arena_new(), (GDestroyNotify)arena_free);
    self->headers = arena_map_by_name(arena);
    self->phrases = phrasebook_new(arena);
    return self;
}

static bool recall(Shelf *self, const char *path, Outline **outline)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return g_hash_table_lookup_extended(self->headers, path, NULL, (void **)outline);
}

/* Of two threads that read one header at once, the first to finish wins. */
static Outline *remember(Shelf *self, const char *path, Outline *outline, bool is_new)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (is_new)
        arena_adopt(self->arena, outline, (GDestroyNotify)outline_free);
    if (!g_hash_table_contains(self->headers, path))
        g_hash_table_insert(self->headers, arena_text(self->arena, path, strlen(path)), outline);
    return g_hash_table_lookup(self->headers, path);
}

static const Outline *header_at(Shelf *self, const char *folder, const char *name)
{
    g_autofree char *joined = g_build_filename(g_path_is_absolute(name) ? "/" : folder, name, NULL);
    Outline *outline = NULL;
    if (recall(self, joined, &outline))
        return outline;
    g_autofree char *path = realpath(joined, NULL);
    if (path && !recall(self, path, &outline)) {
        g_autoptr(Arena) scratch = arena_new();
        g_autoptr(GBytes) bytes = NULL;
        if (!input_read(scratch, path, &bytes))
            outline = remember(self, path, outline_new(path, bytes), true);
    }
    return remember(self, joined, outline, false);
}

static void add_file(View *self, Seen seen)
{
    Seen *added = ARENA_NEW(self->arena, Seen, 1);
    *added = seen;
    g_ptr_array_add(self->files, added);
}

const char *view_open(View *self, Arena *arena, Shelf *shelf, const Job *job)
{
    *self = (View){arena, arena_list(arena), arena_map_by_token(arena), shelf->phrases};
    g_autoptr(GBytes) bytes = NULL;
    const char *problem = input_read(arena, job->path, &bytes);
    if (problem)
        return problem;
    add_file(self, (Seen){.file = arena_adopt(arena, outline_new(job->path, bytes),
                                              (GDestroyNotify)outline_free)});

    GPtrArray *folders = input_include_folders(arena, job);
    GHashTable *paths = arena_map_by_name(arena);
    g_hash_table_add(paths, (char *)job->path);
    FOR_EACH (const Seen, seen, self->files) {
        g_autofree char *beside = g_path_get_dirname(seen->file->path);
        for (guint i = 0; i < seen->file->includes->len; i++) {
            Include include = g_array_index(seen->file->includes, Include, i);
            const Outline *header =
                include.is_quoted ? header_at(shelf, beside, include.name) : NULL;
            for (guint j = 0; !header && j < folders->len; j++)
                header = header_at(shelf, folders->pdata[j], include.name);
            if (header && g_hash_table_add(paths, (char *)header->path))
                add_file(self, (Seen){header, seen, include.offset, NULL});
        }
    }
    return NULL;
}

/* Entries come last first, and files nearest first; the earlier candidate wins a tie. */
static void consider(const Item **best, const Item *item)
{
    bool defines = item->kind == ITEM_FUNCTION || item->has_initializer || item->is_typedef;
    bool best_defines = *best && ((*best)->kind == ITEM_FUNCTION || (*best)->has_initializer ||
                                  (*best)->is_typedef);
    if (!*best || defines > best_defines ||
        (defines == best_defines && item->doubt < (*best)->doubt))
        *best = item;
}

const Meaning *view_lookup(View *self, Token word)
{
    Meaning *meaning = g_hash_table_lookup(self->meanings, &word);
    if (meaning)
        return meaning;
    meaning = ARENA_NEW(self->arena, Meaning, 1);
    meaning->word = word;
    FOR_EACH (const Seen, seen, self->files) {
        const Entry *entry = g_hash_table_lookup(seen->file->names, &word);
        for (; entry; entry = entry->next)
            consider(entry->is_tag                     ? &meaning->tag
                     : entry->item->kind == ITEM_MACRO ? &meaning->macro
                                                       : &meaning->declaration,
                     entry->item);
    }
    /* A macro that stands in for a function in another configuration must not hide the function. */
    const Item *function = meaning->declaration, *macro = meaning->macro;
    if (macro && function && function->kind != ITEM_DECLARATION && !function->has_initializer &&
        function->span.begin != function->name.span.begin &&
        macro->parameters.end > macro->parameters.begin &&
        (function->kind == ITEM_FUNCTION || function->doubt < macro->doubt))
        meaning->macro = NULL;
    if (macro && function && function->kind == ITEM_FUNCTION && function->file == macro->file &&
        function->doubt != macro->doubt)
        meaning->macro = NULL;
    g_hash_table_add(self->meanings, meaning);
    return meaning;
}

const Item *view_macro(View *self, Token word, const Outline *file, uint32_t offset)
{
    const Meaning *meaning = view_lookup(self, word);
    const Item *macro = meaning->macro;
    if (!macro || macro->file != file || macro->span.begin < offset)
        return macro;
    macro = NULL;
    for (const Entry *entry = g_hash_table_lookup(file->names, &word); entry; entry = entry->next)
        if (entry->item->kind == ITEM_MACRO && entry->item->span.begin < offset)
            consider(&macro, entry->item);
    return macro;
}
