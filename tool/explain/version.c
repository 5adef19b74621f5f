#include "tool/explain/version.h"

#include "rewriters/model/lexer.h"

#include <stdlib.h>
#include <string.h>

static void read_origins(Version *self, Arena *arena)
{
    const Source *source = self->source;
    unsigned count = source_line(source, source->length) + 1, filled = 0, origin = 0;
    self->origins = arena_array(arena, sizeof(unsigned));
    g_array_set_size(self->origins, count);
    unsigned *origins = &g_array_index(self->origins, unsigned, 0);
    Lexer lexer = lexer_over(source->text, (Span){0, source->length});
    for (Token token; self->is_rewrite && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_DIRECTIVE || !g_str_has_prefix(token.text, "#line "))
            continue;
        for (unsigned line = source_line(source, token.span.begin); filled < line; filled++)
            origins[filled] = origin++;
        origins[filled++] = 0;
        origin = (unsigned)strtoul(token.text + strlen("#line "), NULL, 10);
    }
    for (; filled < count; filled++)
        origins[filled] = origin++;
}

const ParseError *version_parse(Version *self, Arena *arena, const Job *job, const char *text,
                                size_t length, const char *call)
{
    GString *whole = g_string_append_len(arena_string(arena), text, (gssize)length);
    if (call)
        g_string_append_printf(whole, "\n\nint " CALL_FUNCTION "(void) { (%s\n); return 0; }\n",
                               call);
    GHashTable *overlay = arena_map_by_name(arena);
    g_hash_table_insert(overlay, (char *)job->path, whole);
    Job *own = ARENA_NEW(arena, Job, 1);
    *own = *job;
    own->lists_members = true;
    Parsed parsed = parse_with_clang(own, overlay);
    arena_adopt(arena, parsed.unit, (GDestroyNotify)unit_free);
    if (parsed.errors->len)
        return parsed.errors->pdata[0];
    *self = (Version){parsed.unit, parsed.unit->sources->pdata[0], .functions = arena_list(arena)};
    FOR_EACH (const Function, function, self->unit->functions)
        if (call && strcmp(function->name, CALL_FUNCTION) == 0)
            self->call = function;
    return NULL;
}

int cycle_position(const Cycle *cycle, const char *name)
{
    FOR_EACH (const Function, member, cycle->members)
        if (strcmp(member->name, name) == 0)
            return (int)member_index;
    return -1;
}

static bool calls_plainly(const Function *caller, const Function *callee)
{
    FOR_EACH_NODE (node, caller->body)
        if (node->kind == NODE_CALL && !node->begins_in_macro &&
            node_callee(node) == callee->symbol)
            return true;
    return false;
}

/* The support code is new too, but members reach it only through macros. */
static bool holds_members(const Version *self, const Function *function, const Cycle *cycle,
                          const Unit *original)
{
    if (g_hash_table_contains(original->names, function->name))
        return cycle_position(cycle, function->name) >= 0;
    FOR_EACH (const Function, caller, self->unit->functions)
        if (cycle_position(cycle, caller->name) >= 0 && calls_plainly(caller, function))
            return true;
    return false;
}

void version_find_functions(Version *self, Arena *arena, const Cycle *cycle, const Unit *original)
{
    const Source *before = original->sources->pdata[0];
    self->is_rewrite = self->source->length < before->length ||
                       memcmp(self->source->text, before->text, before->length) != 0;
    read_origins(self, arena);
    FOR_EACH (Function, function, self->unit->functions)
        if (function->source == self->source && holds_members(self, function, cycle, original))
            g_ptr_array_add(self->functions, function);
}

const Node *version_call_expression(const Version *self)
{
    return node_child(self->call->body->children[0], 0);
}

unsigned version_origin(const Version *self, uint32_t offset)
{
    return g_array_index(self->origins, unsigned, source_line(self->source, offset));
}
