#include "tool/parse/input.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum { SNIFFED_BYTES = 1024 };

/* Compilers pass over a stray NUL, so only many of them tell a file from C. */
static const char *foreign_format(const char *text, size_t length)
{
    size_t sniffed = MIN(length, SNIFFED_BYTES), zeros[2] = {0, 0};
    for (size_t i = 0; i < sniffed; i++)
        zeros[i % 2] += text[i] == '\0';
    if (g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF") ||
        (MAX(zeros[0], zeros[1]) > sniffed / 3 && MIN(zeros[0], zeros[1]) == 0))
        return "is in UTF-16, which C compilers do not read; convert it to UTF-8";
    size_t controls = 0;
    for (size_t i = 0; i < sniffed; i++)
        controls += g_ascii_iscntrl(text[i]) && !g_ascii_isspace(text[i]);
    return controls > 2 && controls > sniffed / 32 ? "is a binary file, not C source" : NULL;
}

const char *input_read(Arena *arena, const char *path, GBytes **bytes)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return arena_format(arena, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return arena_format(arena, "%s is not a regular file", path);
    if (status.st_size > (goffset)INPUT_MAX_MEGABYTES * 1024 * 1024)
        return arena_format(arena,
                            "%s is larger than %d MiB, which is the limit; split or exclude it",
                            path, INPUT_MAX_MEGABYTES);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &text, &length, &error))
        return arena_format(arena, "%s", error->message);
    const char *format = foreign_format(text, length);
    *bytes = g_bytes_new_take(text, length);
    return format ? arena_format(arena, "%s %s", path, format) : NULL;
}

GPtrArray *input_include_folders(Arena *arena, const Job *job)
{
    GPtrArray *folders = arena_list(arena);
    for (const char *const *flag = job->flags; flag && *flag; flag++) {
        size_t length = g_str_has_prefix(*flag, "-I") ? 2 : g_str_has_prefix(*flag, "-iquote") * 7;
        const char *folder = (*flag)[length] ? *flag + length : flag[1];
        if (length && folder)
            g_ptr_array_add(
                folders,
                arena_adopt(arena, g_canonicalize_filename(folder, job->directory), g_free));
    }
    return folders;
}
