#include "tool/project/compile_command.h"

#include "rewriters/model/lexer.h"
#include "tool/config/value.h"

#include <string.h>

/* Response files may name each other. */
enum { MAX_RESPONSE_FILES = 1000 };

static const char launchers[] = "ccache sccache distcc icecc buildcache env";

/* Flags whose value is the next word. */
static const char kept_with_value[] =
    "-D -U -I -A -B -F -include -imacros -isystem -iquote -idirafter -isysroot -iprefix "
    "-iwithprefix -iwithprefixbefore -isystem-after -imultilib -ivfsoverlay --sysroot --include "
    "-target -arch -resource-dir";
static const char dropped_with_value[] =
    "-o --output -x -MF -MT -MQ -MJ -L -l -T -u -z -e -G -Xlinker -Xassembler --param -specs "
    "-aux-info -dumpbase -dumpbase-ext -dumpdir -wrapper -include-pch --serialize-diagnostics "
    "-mllvm -load -plugin -add-plugin -dependency-file -dependency-dot -module-dependency-dir "
    "-serialize-diagnostics -gen-cdb-fragment-path";

static const char dropped[] =
    "-c -S -E -v -H -### -- -pipe -fsyntax-only --coverage --dependencies --user-dependencies "
    "--write-dependencies --write-user-dependencies";
static const char *const dropped_prefixes[] = {
    "-M",           "-emit-",  "-Wl,",      "-Wa,",      "-L",
    "-l",           "-x",      "-o",        "--output=", "-save-temps",
    "--save-temps", "-specs=", "--specs=",  "-fplugin",  "-fpass-plugin",
    "-ftime-trace", "-fdump-", "-fmodules", "-fpch-",    "-fsave-optimization-record",
};

GPtrArray *compile_command_split(Arena *arena, const char *line)
{
    GPtrArray *words = arena_list(arena);
    char **parts = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_shell_parse_argv(line, NULL, &parts, &failure))
        return failure->code == G_SHELL_ERROR_EMPTY_STRING ? words : NULL;
    for (arena_adopt(arena, parts, (GDestroyNotify)g_strfreev); *parts; parts++)
        g_ptr_array_add(words, *parts);
    return words;
}

static const Diagnostic *expand_response_files(GPtrArray *words, Arena *arena, const char *folder)
{
    for (guint i = 0, count = 0; i < words->len;) {
        const char *word = words->pdata[i];
        if (word[0] != '@') {
            i++;
            continue;
        }
        g_autofree char *text = NULL;
        g_autoptr(GError) failure = NULL;
        if (!g_file_get_contents(path_resolve(arena, folder, word + 1), &text, NULL, &failure))
            return diagnostic_error(arena, NO_PLACE, "cannot read %s: %s", word, failure->message);
        GPtrArray *inner = compile_command_split(arena, g_strdelimit(text, "\r", ' '));
        if (!inner || ++count > MAX_RESPONSE_FILES)
            return diagnostic_error(arena, NO_PLACE, "the response file %s %s", word + 1,
                                    inner ? "names itself" : "has an unclosed quote");
        g_ptr_array_remove_index(words, i);
        FOR_EACH (char, item, inner)
            g_ptr_array_insert(words, (gint)(i + item_index), item);
    }
    return NULL;
}

/* Flags that are passed through to the preprocessor can write files like any other. */
static GPtrArray *unwrap(const GPtrArray *words, Arena *arena)
{
    GPtrArray *plain = g_ptr_array_new();
    FOR_EACH (char, word, words) {
        if (g_str_has_prefix(word, "-Wp,"))
            g_ptr_array_extend(plain, value_split(arena, word + strlen("-Wp,")), NULL, NULL);
        else if (!word_is_any(word, "-Xclang -Xpreprocessor"))
            g_ptr_array_add(plain, word);
    }
    return plain;
}

static bool is_dropped(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(dropped_prefixes); i++)
        if (g_str_has_prefix(word, dropped_prefixes[i]))
            return true;
    return word[0] != '-' || word[1] == '\0' || word_is_any(word, dropped);
}

static const Diagnostic *add_flags(Job *job, Arena *arena, GPtrArray *flags, const GPtrArray *given,
                                   guint first)
{
    g_autoptr(GPtrArray) expanded = g_ptr_array_new();
    for (guint i = first; i < given->len; i++)
        g_ptr_array_add(expanded, given->pdata[i]);
    const Diagnostic *error = expand_response_files(expanded, arena, job->directory);
    if (error)
        return error;
    g_autoptr(GPtrArray) words = unwrap(expanded, arena);
    for (guint i = 0; i < words->len; i++) {
        char *word = words->pdata[i];
        if (word_is_any(word, dropped_with_value)) {
            i++;
        } else if (word_is_any(word, kept_with_value)) {
            if (i + 1 == words->len)
                return diagnostic_error(arena, NO_PLACE, "the compiler flag %s needs a value",
                                        word);
            g_ptr_array_add(flags, word);
            g_ptr_array_add(flags, words->pdata[++i]);
        } else if (!is_dropped(word)) {
            g_ptr_array_add(flags, word);
        }
    }
    g_ptr_array_add(flags, NULL);
    job->flags = (const char *const *)flags->pdata;
    return NULL;
}

/* The position of the compiler, after launchers and their variables. */
static guint compiler_position(const GPtrArray *words)
{
    guint i = 0;
    while (i + 1 < words->len && *(const char *)words->pdata[i + 1] != '-' &&
           (word_is_any(path_name(words->pdata[i]), launchers) || strchr(words->pdata[i], '=')))
        i++;
    return i;
}

static const char *locate(Arena *arena, const char *directory, const char *program)
{
    g_autofree char *found = strchr(program, '/') ? NULL : g_find_program_in_path(program);
    return path_resolve(arena, directory, found ? found : program);
}

static Compiler compiler_kind(Arena *arena, const char *directory, const char *program)
{
    const char *name = path_name(program);
    if (!strstr(name, "clang") && !strstr(name, "gcc"))
        name = path_name(locate(arena, directory, program));
    return strstr(name, "clang") ? COMPILER_CLANG : COMPILER_GCC;
}

/* "arm-none-eabi" for "arm-none-eabi-gcc-12"; NULL for "gcc" or a wrapper such as "musl-gcc". */
static const char *target_of(Arena *arena, const char *program)
{
    static const char *const endings[] = {"-gcc", "-clang", "-cc"};
    const char *name = path_name(program);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *ending = g_strrstr(name, endings[i]);
        const char *target = ending ? arena_text(arena, name, (size_t)(ending - name)) : "";
        if (strchr(target, '-') || strcmp(target, "avr") == 0)
            return target;
    }
    return NULL;
}

/* A cross-compiler knows its target and its C library without being told. */
static void add_target(GPtrArray *flags, Arena *arena, const char *directory, const char *program)
{
    static const struct {
        const char *flag, *above, *below;
    } layouts[] = {{"--sysroot=", "", "sysroot"},
                   {"--sysroot=", "", "libc"},
                   {"-idirafter", "", "include"},
                   {"-idirafter", "lib", "include"}};

    const char *target = target_of(arena, program);
    if (!target)
        return;
    g_ptr_array_add(flags, arena_format(arena, "--target=%s", target));
    const char *prefix = path_folder(arena, path_folder(arena, locate(arena, directory, program)));
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *folder =
            g_build_filename(prefix, layouts[i].above, target, layouts[i].below, NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(flags, arena_format(arena, "%s%s", layouts[i].flag, folder));
    }
}

const Diagnostic *compile_command_read(Job *job, Arena *arena, const GPtrArray *words)
{
    guint position = compiler_position(words);
    const char *program = words->pdata[position];
    job->compiler = compiler_kind(arena, job->directory, program);
    GPtrArray *flags = arena_list(arena);
    add_target(flags, arena, job->directory, program);
    return add_flags(job, arena, flags, words, position + 1);
}

const Diagnostic *compile_command_read_flags(Job *job, Arena *arena, const GPtrArray *words)
{
    const char *variable = g_getenv("CC");
    const GPtrArray *command = variable ? compile_command_split(arena, variable) : NULL;
    const char *program =
        command && command->len ? command->pdata[compiler_position(command)] : "cc";
    job->compiler = compiler_kind(arena, job->directory, program);
    GPtrArray *flags = arena_list(arena);
    add_target(flags, arena, job->directory, program);
    return add_flags(job, arena, flags, words, 0);
}
