/* What is kept is a byte that says whether the run fails, and then the report. */
#include "tool/check/replay.h"

static void add_text(GString *key, const char *text)
{
    g_string_append_c(g_string_append(g_string_append_c(key, text ? '+' : '-'), text ? text : ""),
                      '\0');
}

static void add_texts(GString *key, const GPtrArray *texts)
{
    if (texts)
        FOR_EACH (const char, text, texts)
            add_text(key, text);
    g_string_append_c(key, texts ? ';' : '.');
}

static GPtrArray *all_jobs(const Report *report)
{
    GPtrArray *jobs = arena_list(report->arena);
    g_ptr_array_extend(jobs, report->project->jobs, NULL, NULL);
    g_ptr_array_extend(jobs, report->project->headers, NULL, NULL);
    return jobs;
}

static void add_project(GString *key, const Report *report)
{
    const Project *project = report->project;
    FOR_EACH (const Input, input, project->inputs) {
        add_text(key, input->given);
        add_text(key, input->path);
    }
    add_text(key, project->config.path);
    FOR_EACH (const ConfigEntry, entry, project->config.entries) {
        add_text(key, entry->section);
        add_text(key, entry->subject);
        add_text(key, entry->key);
        add_text(key, entry->value);
    }
    const GPtrArray *jobs = all_jobs(report);
    FOR_EACH (const Job, job, jobs) {
        g_string_append_printf(key, "job %d %d", job->is_stray, job->compiler);
        add_text(key, path_names_show(report->names, job->path));
        cache_add_job(key, job);
    }
}

Replay replay_open(const Report *report, const Baseline *baseline)
{
    const CheckSettings *settings = &report->settings;
    const ProjectRequest *request = report->request;
    GString *key = arena_string(report->arena);
    g_string_printf(key, "report %d %d %d %d %" G_GUINT64_FORMAT, settings->format,
                    settings->fail_on, settings->shows_all, report->output.has_colour,
                    settings->stack_bytes);
    add_text(key, path_resolve(report->arena, NULL, "."));
    add_text(key, report->root);
    add_text(key, request->build_folder);
    add_text(key, request->config_path);
    add_texts(key, request->flags);
    add_texts(key, request->excludes);
    add_text(key, baseline->folder);
    if (baseline->rules) {
        GHashTableIter known;
        g_hash_table_iter_init(&known, baseline->rules);
        for (void *name, *rule; g_hash_table_iter_next(&known, &name, &rule);)
            g_string_append_printf(key, "%u %s%c", GPOINTER_TO_UINT(rule), (char *)name, '\0');
    }
    add_project(key, report);
    return (Replay){cache_open_default(report->arena), key};
}

bool replay_print(const Replay *self, bool *fails)
{
    g_autoptr(GBytes) kept = self->cache ? cache_find_result(self->cache, self->key) : NULL;
    size_t size = 0;
    const char *text = kept ? g_bytes_get_data(kept, &size) : NULL;
    if (size == 0)
        return false;
    *fails = text[0];
    fwrite(text + 1, 1, size - 1, stdout);
    return true;
}

void replay_keep(const Replay *self, const Report *report, const char *text, size_t length,
                 bool fails)
{
    if (!self->cache)
        return;
    g_autoptr(GString) kept = g_string_append_c(g_string_new(NULL), (char)fails);
    g_string_append_len(kept, text, (gssize)length);
    cache_store_result(self->cache, self->key, all_jobs(report), report->loaded.units, kept);
}
