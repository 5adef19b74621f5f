#include "tool/explain/probing.h"

#include <string.h>

enum { MAX_GLOBALS = 8 };

const char *see(Prober *self, const char *role, const char *name, const Type *type,
                const char *object, bool may_be_unset)
{
    return arena_format(self->arena, "urx_see(%s, \"%s\", %u, &%s, %d), ", role, name,
                        type_table_index(&self->types, type), object, may_be_unset);
}

bool starts_unset(const Symbol *symbol)
{
    const Node *variable = symbol->declaration;
    if (symbol->kind != SYMBOL_AUTOMATIC || !variable || variable->spelling != SPELLED_PLAINLY ||
        variable->children[0]->kind != NODE_EMPTY || symbol->type->is_const)
        return false;
    FOR_EACH_NODE (node, variable->parent)
        if (node->kind == NODE_NAME && node->symbol == symbol)
            return false;
    return true;
}

bool is_original_name(const Prober *self, const char *name)
{
    const Function *first = self->cycle->members->pdata[0];
    return g_hash_table_contains(first->unit->names, name);
}

static bool is_original_local(const Prober *self, const char *name)
{
    FOR_EACH (const Function, member, self->cycle->members)
        FOR_EACH (const Symbol, variable, member->variables)
            if (strcmp(variable->name, name) == 0)
                return true;
    return false;
}

/* The loop's pointer to its top frame, and its table of names for tracebacks. */
static bool is_plumbing(const Prober *self, const Symbol *symbol)
{
    const Type *type = symbol->type;
    if (!symbol->declaration || is_original_local(self, symbol->name))
        return false;
    if (symbol->kind == SYMBOL_STATIC)
        return type->is_const;
    return type->kind == TYPE_POINTER && g_str_has_prefix(symbol->name, "frame");
}

void find_globals(Prober *self)
{
    self->globals = arena_list(self->arena);
    FOR_EACH (const Function, function, self->version->functions) {
        FOR_EACH_NODE (node, function->body) {
            Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
            if (symbol && node->spelling != SPELLED_BY_MACRO && self->globals->len < MAX_GLOBALS &&
                g_ptr_array_find(self->version->unit->globals, symbol, NULL) &&
                !g_ptr_array_find(self->globals, symbol, NULL) &&
                (self->probing != PROBE_LOOP || is_original_name(self, symbol->name)))
                g_ptr_array_add(self->globals, symbol);
        }
    }
}

/* Symbol, innermost first. */
static GPtrArray *list_scope(const Prober *self, const Node *statement)
{
    GPtrArray *symbols = arena_list(self->arena);
    for (const Node *node = statement; node->parent; node = node->parent) {
        for (uint32_t i = node->position; i > 0; i--) {
            const Node *earlier = node->parent->children[i - 1];
            while (earlier->kind == NODE_LABEL || earlier->kind == NODE_CASE ||
                   earlier->kind == NODE_DEFAULT)
                earlier = earlier->children[earlier->count - 1];
            for (uint32_t j = earlier->kind == NODE_DECLARATION ? earlier->count : 0; j > 0; j--)
                if (earlier->children[j - 1]->symbol)
                    g_ptr_array_add(symbols, earlier->children[j - 1]->symbol);
        }
    }
    for (uint32_t i = self->function->parameter_count; i > 0; i--)
        g_ptr_array_add(symbols, self->function->variables->pdata[i - 1]);
    FOR_EACH (Symbol, global, self->globals)
        if (global->place.source == self->version->source &&
            global->place.offset < self->function->span.begin)
            g_ptr_array_add(symbols, global);
    return symbols;
}

static bool is_shown(const Prober *self, const Symbol *symbol)
{
    if (!*symbol->name || g_hash_table_contains(self->version->unit->macros, symbol->name) ||
        (symbol->declaration && symbol->declaration->spelling == SPELLED_BY_MACRO))
        return false;
    if (self->probing == PROBE_LOOP && is_plumbing(self, symbol))
        return false;
    return symbol_is_local(symbol) || symbol->kind == SYMBOL_STATIC;
}

const char *see_scope(Prober *self, const Node *statement)
{
    GString *text = arena_string(self->arena);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *symbols = list_scope(self, statement);
    FOR_EACH (const Symbol, symbol, symbols) {
        if (symbol->kind == SYMBOL_TAG || !g_hash_table_add(names, (char *)symbol->name) ||
            !is_shown(self, symbol))
            continue;
        const char *role = symbol->kind == SYMBOL_PARAMETER ? "URX_PARAMETER" : "URX_LOCAL";
        if (self->probing == PROBE_LOOP || symbol->kind == SYMBOL_STATIC)
            role = "URX_SHARED";
        g_string_prepend(
            text, see(self, role, symbol->name, symbol->type, symbol->name, starts_unset(symbol)));
    }
    return text->str;
}

static bool is_parameter(const Function *function, const char *name)
{
    FOR_EACH (const Symbol, variable, function->variables)
        if (variable->kind == SYMBOL_PARAMETER && strcmp(variable->name, name) == 0)
            return true;
    return false;
}

/* The resume point is stored as a small integer, and named by the enum that the loop switches on.
 */
static const Type *resume_type(const Prober *self, const Type *stored)
{
    Type *named = ARENA_NEW(self->arena, Type, 1);
    *named = *stored;
    FOR_EACH_NODE (node, self->function->body) {
        if (node->kind == NODE_SWITCH) {
            named->members = node->children[0]->type->members;
            break;
        }
    }
    return named;
}

/* Merged functions share a union, in which each that has variables has a struct. */
static const TypeMember *find_part(const Prober *self, const Type *frame, const Function *member)
{
    const char *name = arena_format(self->arena, "in_%s", member->name);
    FOR_EACH (const TypeMember, part, frame->members)
        if (strcmp(part->name, name) == 0)
            return part;
    return NULL;
}

static const Symbol *result_variable(const Prober *self, const Function *member)
{
    FOR_EACH (const Symbol, variable, self->function->variables)
        if (variable->kind == SYMBOL_AUTOMATIC &&
            (g_str_has_prefix(variable->name, "result") || strstr(variable->name, "_value")) &&
            variable->declaration->parent->parent == self->function->body &&
            !is_original_local(self, variable->name) && type_equals(variable->type, member->result))
            return variable;
    return NULL;
}

const char *see_frame(Prober *self, const Type *frame, const Function *member)
{
    GString *text = arena_string(self->arena);
    bool is_merged = self->cycle->members->len > 1;
    const TypeMember *part = is_merged ? find_part(self, frame, member) : NULL;
    const GPtrArray *fields = part ? part->type->members : frame->members;
    FOR_EACH (const TypeMember, field, fields) {
        if (is_merged && !part && field_index > 0)
            break;
        bool is_given = field_index > 0 && is_parameter(member, field->name);
        /* Some parameters are stored only before a call. A short one may really hold the pattern.
         */
        bool may_be_unset = !is_given || field->type->size >= sizeof(int);
        const char *object = arena_format(self->arena, "urx_frame->%s%s%s", part ? part->name : "",
                                          part ? "." : "", field->name);
        g_string_append(text, see(self, is_given ? "URX_PARAMETER" : "URX_LOCAL", field->name,
                                  field_index ? field->type : resume_type(self, field->type),
                                  object, may_be_unset));
    }
    const Symbol *result = result_variable(self, member);
    if (result)
        g_string_append(text, see(self, "URX_RESULT", "", result->type, result->name, false));
    return text->str;
}
