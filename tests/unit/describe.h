/* Trees as text, for tests of the parsers. */
#ifndef TESTS_UNIT_DESCRIBE_H
#define TESTS_UNIT_DESCRIBE_H

#include "rewriters/model/unit.h"

#include <glib/gstdio.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* The text of each of `root`'s nodes of `kind`, joined by '|'. An end in a macro is marked '@'. */
static inline const char *describe(Arena *arena, const Source *source, const Node *root,
                                   NodeKind kind)
{
    GString *text = arena_string(arena);
    const char *separator = "";
    FOR_EACH_NODE (node, root) {
        if (node->kind != kind)
            continue;
        g_string_append_printf(text, "%s%s%s%s", separator, node->begins_in_macro ? "@" : "",
                               source_text(source, node->span, arena),
                               node->ends_in_macro ? "@" : "");
        separator = "|";
    }
    return text->str;
}

static inline Function *last_function(const Unit *unit)
{
    assert_true(unit->functions->len > 0);
    return unit->functions->pdata[unit->functions->len - 1];
}

static inline const char *describe_last(const Unit *unit, NodeKind kind)
{
    return describe(unit->arena, last_function(unit)->source, last_function(unit)->body, kind);
}

/* The functions that the last one may call, by name. */
static inline const char *callees(const Unit *unit)
{
    GString *text = arena_string(unit->arena);
    const Node *body = last_function(unit)->body;
    for (const Node *node = body; node; node = node_next_evaluated(node, body))
        if (node->kind == NODE_CALL)
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   node_callee(node) ? node_callee(node)->name : "*");
    return text->str;
}

static inline const Node *first_of(const Node *root, NodeKind kind)
{
    FOR_EACH_NODE (node, root)
        if (node->kind == kind)
            return node;
    g_error("no node of kind %d", kind);
}

static inline void remove_path(void *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        g_remove(inner);
    }
    g_remove(path);
    g_free(path);
}

/* It goes with the arena, and may hold only files. */
static inline const char *temporary_folder(Arena *arena)
{
    return arena_adopt(arena, g_dir_make_tmp("unrecurse-XXXXXX", NULL), remove_path);
}

static inline const char *write_file(Arena *arena, const char *folder, const char *name,
                                     const char *text, gssize length)
{
    const char *path = arena_format(arena, "%s/%s", folder, name);
    assert_true(g_file_set_contents_full(path, text, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

#endif
