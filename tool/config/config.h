/* The INI file. This reads its syntax and its top-level keys; each command reads the sections
 * that are its own. Every entry keeps its place, so that a mistake is shown on its line. */
#ifndef TOOL_CONFIG_CONFIG_H
#define TOOL_CONFIG_CONFIG_H

#include "tool/report/diagnostic.h"

typedef struct ConfigEntry {
    const char *section; /* "" before the first section */
    const char *subject; /* the NAME of "[section NAME]"; else NULL */
    const char *key, *value;
    const char *literal_value; /* with any quotes around it, for a value that is C */
    Place subject_place, key_place, value_place;
} ConfigEntry;

typedef struct Config {
    const char *path;    /* resolved; NULL when there is no file */
    const char *folder;  /* relative paths in values start here; likewise NULL */
    GPtrArray *entries;  /* ConfigEntry, in the file's order; a key may repeat */
    GPtrArray *excludes; /* the patterns of the `exclude` keys */
} Config;

/* The config file in `folder` or nearest above it, or NULL. */
const char *config_find(Arena *arena, const char *folder);

/* A NULL `path` gives an empty config. */
const Diagnostic *config_read(Config *self, Arena *arena, const char *path);

/* ConfigEntry: those of every "[section]" and "[section NAME]". */
GPtrArray *config_section(const Config *self, Arena *arena, const char *section);

/* Fails unless the entry's key is one of `keys`, which are separated by single spaces. */
const Diagnostic *config_expect_key(const ConfigEntry *entry, Arena *arena, const char *keys);

#endif
