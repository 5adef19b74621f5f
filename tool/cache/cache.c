/* An entry is a checksum of the rest, a list of "DIGEST PATH" strings that ends with an empty one,
 * padding, and the unit's image. A folder's digest covers the names of its headers, since a new
 * header may hide one that was found further along the include path. */
#include "tool/cache/cache.h"

#include "tool/parse/image.h"
#include "tool/parse/input.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

enum { DIGEST_LENGTH = 32, ALIGNMENT = 16, UNUSED_SECONDS = 30 * 24 * 60 * 60 };

struct Cache {
    const char *folder, *program;
    GMutex lock;
    GHashTable *digests; /* by path */
};

Cache *cache_open(Arena *arena, const char *folder)
{
    GStatBuf program;
    if (g_stat("/proc/self/exe", &program) != 0 || g_mkdir_with_parents(folder, 0700) != 0)
        return NULL;
    Cache *self = ARENA_NEW(arena, Cache, 1);
    self->folder = arena_format(arena, "%s", folder);
    self->program =
        arena_format(arena, "%s %jd %jd.%ld", UNRECURSE_VERSION, (intmax_t)program.st_size,
                     (intmax_t)program.st_mtim.tv_sec, program.st_mtim.tv_nsec);
    self->digests =
        arena_adopt(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    (GDestroyNotify)g_hash_table_unref);
    return self;
}

static char *digest_of(const void *data, size_t size)
{
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, data, size);
}

/* Entries are large, and only damage has to be noticed, so Fletcher's sums of words will do. */
static char *checksum_of(const char *data, size_t size)
{
    uint64_t sums[2] = {size, 0};
    for (uint32_t word; size >= sizeof word; data += sizeof word, size -= sizeof word) {
        memcpy(&word, data, sizeof word);
        sums[1] += sums[0] += word;
    }
    return digest_of(sums, sizeof sums);
}

static char *entry_path(const Cache *self, const Job *job)
{
    g_autoptr(GString) key = g_string_new(NULL);
    const char *parts[] = {job->path, job->directory, g_getenv("CPATH"),
                           g_getenv("C_INCLUDE_PATH")};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append_c(g_string_append(key, parts[i] ? parts[i] : ""), '\0');
    for (const char *const *flag = job->flags; flag && *flag; flag++)
        g_string_append_c(g_string_append(key, *flag), '\0');
    g_autofree char *name = digest_of(key->str, key->len);
    return g_build_filename(self->folder, name, NULL);
}

static char *read_digest(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (folder) {
        uint64_t names = 0; /* a sum, as they come in any order */
        for (const char *name; (name = g_dir_read_name(folder));)
            names += g_str_has_suffix(name, ".h") ? g_str_hash(name) : 0;
        return digest_of(&names, sizeof names);
    }
    g_autofree char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(path, &text, &length, NULL) ? digest_of(text, length)
                                                           : g_strnfill(DIGEST_LENGTH, '-');
}

static const char *current_digest(Cache *self, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    char *digest = g_hash_table_lookup(self->digests, path);
    if (!digest)
        g_hash_table_insert(self->digests, g_strdup(path), digest = read_digest(path));
    return digest;
}

Parsed cache_find(Cache *self, const Job *job)
{
    g_autofree char *path = entry_path(self, job), *entry = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size <= DIGEST_LENGTH ||
        strcmp(entry + DIGEST_LENGTH, self->program) != 0)
        return (Parsed){0};
    g_autofree char *checksum = checksum_of(entry + DIGEST_LENGTH, size - DIGEST_LENGTH);
    if (memcmp(entry, checksum, DIGEST_LENGTH) != 0)
        return (Parsed){0};
    const char *line = entry + DIGEST_LENGTH;
    while (*(line += strlen(line) + 1))
        if (memcmp(line, current_digest(self, line + DIGEST_LENGTH + 1), DIGEST_LENGTH) != 0)
            return (Parsed){0};
    g_utime(path, NULL);
    char *image = entry + ((size_t)(line - entry) / ALIGNMENT + 1) * ALIGNMENT;
    return image_read(image, g_steal_pointer(&entry), job);
}

static void add_line(GString *entry, const char *digest, const char *path)
{
    g_string_append_printf(entry, "%s %s%c", digest, path, '\0');
}

static void add_folders(Cache *self, GString *entry, const Job *job, const Unit *unit)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Source, source, unit->sources)
        if (!source->is_system)
            g_hash_table_add(folders, g_path_get_dirname(source->path));
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *searched = input_include_folders(arena, job);
    FOR_EACH (const char, folder, searched)
        g_hash_table_add(folders, g_strdup(folder));
    GHashTableIter each;
    g_hash_table_iter_init(&each, folders);
    for (void *folder; g_hash_table_iter_next(&each, &folder, NULL);)
        add_line(entry, current_digest(self, folder), folder);
}

void cache_store(Cache *self, const Job *job, const Unit *unit, const GByteArray *image)
{
    g_autoptr(GString) entry = g_string_new(NULL);
    g_string_printf(entry, "%*s%s%c", DIGEST_LENGTH, "", self->program, '\0');
    FOR_EACH (const Source, source, unit->sources) {
        /* The text that was parsed, in case the file has been saved again since. */
        g_autofree char *parsed =
            source->is_system ? NULL : digest_of(source->text, source->length);
        add_line(entry, parsed ? parsed : current_digest(self, source->path), source->path);
    }
    add_folders(self, entry, job, unit);
    do
        g_string_append_c(entry, '\0');
    while (entry->len % ALIGNMENT);
    g_string_append_len(entry, (const char *)image->data, image->len);
    g_autofree char *checksum = checksum_of(entry->str + DIGEST_LENGTH, entry->len - DIGEST_LENGTH);
    g_string_overwrite(entry, 0, checksum);
    g_autofree char *path = entry_path(self, job);
    g_unlink(path); /* GLib syncs the disk when it replaces a file */
    g_file_set_contents_full(path, entry->str, (gssize)entry->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

void cache_prune(const Cache *self)
{
    g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        GStatBuf status;
        if (strspn(name, "0123456789abcdef") == DIGEST_LENGTH && g_stat(path, &status) == 0 &&
            status.st_mtime + UNUSED_SECONDS < g_get_real_time() / G_USEC_PER_SEC)
            g_unlink(path);
    }
}
