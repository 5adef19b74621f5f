#include "tool/output/files.h"

#include "tool/output/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Staged {
    const OutputFile *file;
    char *draft;        /* the new content, until it is renamed */
    const char *backup; /* a second name for the old content */
    bool is_new, is_placed;
} Staged;

typedef struct Batch {
    Arena *arena;
    PathNames *names;
    GPtrArray *staged;       /* Staged */
    GPtrArray *made_folders; /* outermost first */
} Batch;

bool file_holds(const char *path, Bytes text)
{
    g_autofree char *content = NULL;
    size_t length;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &content, &length, NULL) &&
           bytes_equal((Bytes){content, length}, text);
}

static const Diagnostic *failure(const Batch *self, const char *path, const char *cause)
{
    return diagnostic_error(self->arena, NO_PLACE, "cannot write %s: %s; no file was changed",
                            path_names_show(self->names, path), cause);
}

static bool make_folders(Batch *self, const char *file)
{
    for (const char *slash = file; (slash = strchr(slash + 1, '/'));) {
        g_autofree char *folder = g_strndup(file, (size_t)(slash - file));
        if (access(folder, F_OK) == 0)
            continue;
        if (mkdir(folder, 0777) == 0)
            g_ptr_array_add(self->made_folders, arena_format(self->arena, "%s", folder));
        else if (errno != EEXIST)
            return false;
    }
    return true;
}

static bool write_all(int descriptor, Bytes text)
{
    for (size_t done = 0; done < text.length;) {
        ssize_t count = write(descriptor, text.data + done, text.length - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool close_after(int descriptor, bool succeeded)
{
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

/* Only root may give a file away, and others only to their own groups; neither is a failure. */
static bool copy_ownership(int descriptor, const struct stat *old)
{
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return false;
    return fchmod(descriptor, old->st_mode & ALLPERMS) == 0;
}

static bool stage(Batch *self, const OutputFile *file)
{
    struct stat old, model;
    Staged *staged = ARENA_NEW(self->arena, Staged, 1);
    *staged = (Staged){file, .is_new = stat(file->path, &old) != 0};
    g_ptr_array_add(self->staged, staged);
    if (!staged->is_new && !S_ISREG(old.st_mode)) {
        /* A device such as /dev/null must not be replaced. */
        int descriptor = open(file->path, O_WRONLY | O_NONBLOCK);
        return descriptor >= 0 && close_after(descriptor, fcntl(descriptor, F_SETFL, 0) == 0 &&
                                                              write_all(descriptor, file->text));
    }
    if (!make_folders(self, file->path))
        return false;
    mode_t mode = staged->is_new ? DEFFILEMODE : S_IRUSR | S_IWUSR;
    if (staged->is_new && file->modelled_on && stat(file->modelled_on, &model) == 0)
        mode = (model.st_mode & ACCESSPERMS) | S_IWUSR;
    char *draft =
        arena_format(self->arena, "%s/.unrecurse-XXXXXX", path_folder(self->arena, file->path));
    int descriptor = g_mkstemp_full(draft, O_WRONLY, (int)mode);
    if (descriptor < 0)
        return false;
    staged->draft = draft;
    return close_after(descriptor, write_all(descriptor, file->text) &&
                                       (staged->is_new || copy_ownership(descriptor, &old)) &&
                                       (!file->replaces || fsync(descriptor) == 0));
}

static bool place(Batch *self, Staged *staged)
{
    if (!staged->draft)
        return true;
    const char *backup = arena_format(self->arena, "%s-old", staged->draft);
    if (!staged->is_new && link(staged->file->path, backup) == 0)
        staged->backup = backup;
    staged->is_placed = rename(staged->draft, staged->file->path) == 0;
    return staged->is_placed;
}

static void clean_up(const Batch *self, bool undoes)
{
    FOR_EACH (const Staged, staged, self->staged) {
        if (staged->draft && !staged->is_placed)
            unlink(staged->draft);
        if (undoes && staged->is_placed && staged->is_new)
            unlink(staged->file->path);
        if (undoes && staged->is_placed && staged->backup)
            rename(staged->backup, staged->file->path);
        else if (staged->backup)
            unlink(staged->backup);
    }
    for (guint i = self->made_folders->len; undoes && i-- > 0;)
        rmdir(self->made_folders->pdata[i]);
}

static const Diagnostic *write_batch(Batch *self, const GPtrArray *files)
{
    FOR_EACH (const OutputFile, file, files) {
        if (!stage(self, file))
            return failure(self, file->path, g_strerror(errno));
        if (interrupts_are_waiting())
            return failure(self, file->path, "interrupted");
    }
    FOR_EACH (const OutputFile, file, files) {
        const Source *read = file->replaces;
        if (read && !file_holds(file->path, (Bytes){read->text, read->length}))
            return failure(self, file->path, "it was edited while unrecurse ran");
    }
    FOR_EACH (Staged, staged, self->staged)
        if (!place(self, staged))
            return failure(self, staged->file->path, g_strerror(errno));
    return NULL;
}

const Diagnostic *files_write(Arena *arena, PathNames *names, const GPtrArray *files)
{
    sigset_t before = interrupts_hold();
    /* Past `ulimit -f`, a write should fail like any other. */
    void (*on_large_file)(int) = signal(SIGXFSZ, SIG_IGN);

    Batch self = {arena, names, arena_list(arena), arena_list(arena)};
    const Diagnostic *error = write_batch(&self, files);
    clean_up(&self, error != NULL);

    signal(SIGXFSZ, on_large_file);
    interrupts_release(&before);
    return error;
}
