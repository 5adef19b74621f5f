/* An entry is a checksum of the rest, a list of "DIGEST PATH" strings that ends with an empty one,
 * padding, and the unit's image or some result. A folder's digest covers the names of its headers,
 * since a new header may hide one that was found further along the include path. */
#include "tool/parse/cache.h"

#include "tool/parse/image.h"
#include "tool/parse/input.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>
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

Cache *cache_open_default(Arena *arena)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "unrecurse", NULL);
    return cache_open(arena, folder);
}

static char *digest_of(const void *data, size_t size)
{
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, data, size);
}

/* Entries are large, and only damage has to be noticed, so Fletcher's sums of words will do. */
typedef struct Checksum {
    uint64_t size, sum, sum_of_sums;
} Checksum;

/* Only the last part may have a size that is no multiple of a word's. */
static Checksum checksum_add(Checksum self, const char *data, size_t size)
{
    self.size += size;
    for (uint32_t word; size >= sizeof word; data += sizeof word, size -= sizeof word) {
        memcpy(&word, data, sizeof word);
        self.sum_of_sums += self.sum += word;
    }
    while (size--)
        self.sum_of_sums += self.sum += (guchar)*data++;
    return self;
}

void cache_add_job(GString *key, const Job *job)
{
    const char *parts[] = {job->path, job->directory, g_getenv("CPATH"),
                           g_getenv("C_INCLUDE_PATH")};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append_c(g_string_append(key, parts[i] ? parts[i] : ""), '\0');
    for (const char *const *flag = job->flags; flag && *flag; flag++)
        g_string_append_c(g_string_append(key, *flag), '\0');
}

static char *entry_path(const Cache *self, const GString *key)
{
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

typedef struct Entry {
    char *memory; /* NULL unless it is current; the caller frees it */
    char *content;
    size_t size;
} Entry;

static Entry read_entry(Cache *self, const GString *key)
{
    g_autofree char *path = entry_path(self, key), *entry = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size <= DIGEST_LENGTH ||
        strcmp(entry + DIGEST_LENGTH, self->program) != 0)
        return (Entry){0};
    Checksum sums = checksum_add((Checksum){0}, entry + DIGEST_LENGTH, size - DIGEST_LENGTH);
    g_autofree char *checksum = digest_of(&sums, sizeof sums);
    if (memcmp(entry, checksum, DIGEST_LENGTH) != 0)
        return (Entry){0};
    const char *line = entry + DIGEST_LENGTH;
    while (*(line += strlen(line) + 1))
        if (memcmp(line, current_digest(self, line + DIGEST_LENGTH + 1), DIGEST_LENGTH) != 0)
            return (Entry){0};
    g_utime(path, NULL);
    size_t start = ((size_t)(line - entry) / ALIGNMENT + 1) * ALIGNMENT;
    char *memory = g_steal_pointer(&entry);
    return (Entry){memory, memory + start, size - start};
}

Parsed cache_find(Cache *self, const Job *job)
{
    g_autoptr(GString) key = g_string_new(NULL);
    cache_add_job(key, job);
    Entry entry = read_entry(self, key);
    return entry.memory ? image_read(entry.content, entry.memory, job) : (Parsed){0};
}

GBytes *cache_find_result(Cache *self, const GString *key)
{
    Entry entry = read_entry(self, key);
    return entry.memory
               ? g_bytes_new_with_free_func(entry.content, entry.size, g_free, entry.memory)
               : NULL;
}

/* All of an entry but its content. */
typedef struct Head {
    Cache *cache;
    Arena *arena;
    GString *text;
    GHashTable *listed; /* by path, the Source, or NULL for a folder */
} Head;

static Head head_new(Cache *cache, Arena *arena)
{
    Head self = {cache, arena, arena_string(arena), arena_map_by_name(arena)};
    g_string_printf(self.text, "%*s%s%c", DIGEST_LENGTH, "", cache->program, '\0');
    return self;
}

static void add_line(Head *self, const char *digest, const char *path, const Source *source)
{
    g_hash_table_insert(self->listed, arena_text(self->arena, path, strlen(path)), (void *)source);
    g_string_append_c(g_string_append(self->text, digest), ' ');
    g_string_append_len(self->text, path, (gssize)strlen(path) + 1);
}

static void add_as_it_is(Head *self, const char *path)
{
    if (!g_hash_table_contains(self->listed, path))
        add_line(self, current_digest(self->cache, path), path, NULL);
}

static void add_unit(Head *self, const Unit *unit)
{
    FOR_EACH (const Source, source, unit->sources) {
        if (source->is_system) {
            add_as_it_is(self, source->path);
            continue;
        }
        /* The text that was parsed, in case the file has been saved again since. */
        const Source *listed = g_hash_table_lookup(self->listed, source->path);
        if (listed && listed->length == source->length &&
            memcmp(listed->text, source->text, source->length) == 0)
            continue;
        g_autofree char *digest = digest_of(source->text, source->length);
        g_autofree char *folder = g_path_get_dirname(source->path);
        add_line(self, digest, source->path, source);
        add_as_it_is(self, folder);
    }
}

static void add_include_folders(Head *self, const Job *job)
{
    const GPtrArray *searched = input_include_folders(self->arena, job);
    FOR_EACH (const char, folder, searched)
        add_as_it_is(self, folder);
}

/* GLib's writer would need the large content copied behind the head. */
static void write_entry(Head *head, const GString *key, const char *content, size_t size)
{
    GString *text = head->text;
    do
        g_string_append_c(text, '\0');
    while (text->len % ALIGNMENT);
    Checksum sums =
        checksum_add((Checksum){0}, text->str + DIGEST_LENGTH, text->len - DIGEST_LENGTH);
    sums = checksum_add(sums, content, size);
    g_autofree char *checksum = digest_of(&sums, sizeof sums);
    g_string_overwrite(text, 0, checksum);

    g_autofree char *path = entry_path(head->cache, key);
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp(draft);
    if (file < 0)
        return;
    const struct iovec parts[] = {{text->str, text->len}, {(void *)content, size}};
    bool is_whole = writev(file, parts, G_N_ELEMENTS(parts)) == (ssize_t)(text->len + size);
    close(file);
    g_unlink(path); /* some file systems flush a file that replaces another */
    if (!is_whole || g_rename(draft, path) != 0)
        g_unlink(draft);
}

void cache_store(Cache *self, const Job *job, const Unit *unit, const GByteArray *image)
{
    g_autoptr(Arena) arena = arena_new();
    GString *key = arena_string(arena);
    cache_add_job(key, job);
    Head head = head_new(self, arena);
    add_unit(&head, unit);
    add_include_folders(&head, job);
    write_entry(&head, key, (const char *)image->data, image->len);
}

void cache_store_result(Cache *self, const GString *key, const GPtrArray *jobs,
                        const GPtrArray *units, const GString *result)
{
    g_autoptr(Arena) arena = arena_new();
    Head head = head_new(self, arena);
    FOR_EACH (const Unit, unit, units)
        add_unit(&head, unit);
    FOR_EACH (const Job, job, jobs)
        add_include_folders(&head, job);
    write_entry(&head, key, result->str, result->len);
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
