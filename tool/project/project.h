/* The files that a command works on: from paths, folders and compile databases to jobs. */
#ifndef TOOL_PROJECT_PROJECT_H
#define TOOL_PROJECT_PROJECT_H

#include "tool/config/config.h"
#include "tool/project/database.h"

typedef struct ProjectRequest {
    GPtrArray *paths;          /* as the user gave them */
    GPtrArray *flags;          /* what followed "--"; NULL if there was none */
    const char *build_folder;  /* -p, or NULL */
    const char *config_path;   /* --config, or NULL */
    GPtrArray *excludes;       /* --exclude */
    const char *output_folder; /* is not searched for input; may be NULL */
} ProjectRequest;

typedef struct Input {
    const char *given;
    const char *path;   /* resolved */
    const char *folder; /* `path` itself, or the folder of a file */
    bool is_folder;
    const Database *database; /* NULL when flags come from elsewhere */
} Input;

/* A symbolic link to a file, given or found. */
typedef struct Link {
    const char *path, *target;
} Link;

typedef struct Project {
    Arena *arena;
    Config config;
    GPtrArray *inputs;   /* Input */
    GPtrArray *jobs;     /* Job: every given or found file but the headers, by path */
    GPtrArray *headers;  /* Job: the given or found headers, by path */
    GHashTable *files;   /* the path of each of those to its Job */
    GPtrArray *links;    /* Link */
    GPtrArray *excludes; /* private to project.c */
    Job plain;           /* how a file is compiled when no database says */
} Project;

/* Fails if a path cannot be read, or if there is no C file at all. */
const Diagnostic *project_load(Project *self, Arena *arena, const ProjectRequest *request);

/* Whether a pattern excludes `path`. A file or folder that the user named is never excluded. */
bool project_excludes(const Project *self, const char *path);

/* Job: the headers that none of `units` includes, and so must be read on their own. */
GPtrArray *project_unreached_headers(const Project *self, const GPtrArray *units);

/* Job: files outside the project that have an #include of a header of that name. They are sought
 * in the compile database, or else beside the header. */
GPtrArray *project_includers(const Project *self, const Input *header);

#endif
