/* Declarations, in blocks and at file scope, and function definitions. */
#include "tool/parse/treesitter/builder.h"

static bool has_storage_class(const Syntax *declaration, const char *word)
{
    const Syntax *declarator = syntax_field(declaration, FIELD_DECLARATOR);
    for (const Lexeme *at = declaration->first; declarator && at < declarator->first; at++)
        if (at->class == KEYWORD_STORAGE && token_is(at->token, word))
            return true;
    return false;
}

static Symbol *declare(Builder *self, const Syntax *declaration, Declared declared)
{
    if (declaration->kind == SYNTAX_TYPE_DEFINITION)
        return builder_declare(self, SYMBOL_TYPEDEF, declared.name, declared.type);
    bool is_static = has_storage_class(declaration, "static");
    const Type *type = builder_complete(self, declared.type);
    if (self->context.scope && type->kind != TYPE_FUNCTION &&
        !has_storage_class(declaration, "extern"))
        return builder_declare(self, is_static ? SYMBOL_STATIC : SYMBOL_AUTOMATIC, declared.name,
                               type);
    Symbol *symbol = builder_declare_linked(
        self, type->kind == TYPE_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_STATIC, declared.name, type);
    symbol->is_external &= !is_static;
    return symbol;
}

/* An array without a bound has as many elements as its initializer. */
static void count_elements(Builder *self, Symbol *variable, const Node *initializer)
{
    if (variable->type->kind != TYPE_ARRAY || variable->type->count ||
        initializer->kind != NODE_INITIALIZER_LIST)
        return;
    Type *type = ARENA_NEW(self->arena, Type, 1);
    *type = *variable->type;
    type->count = initializer->count;
    type->size = type->count * type->target->size;
    variable->type = type;
}

static void define_global(Builder *self, Symbol *symbol, Declared declared)
{
    if (symbol->kind != SYMBOL_STATIC || !self->context.wants_definitions || !declared.initializer)
        return;
    Node *values[] = {builder_initializer(self, declared.initializer, symbol->type),
                      symbol->initializer};
    count_elements(self, symbol, values[0]);
    symbol->initializer = values[0];
    if (!values[1])
        return;
    /* Branches of an #if give it different values, and it may have any of them. */
    symbol->initializer = builder_node(self, NODE_INITIALIZER_LIST, declared.initializer);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = builder_wrap(self, NODE_ELEMENT, values[i]);
    node_set_children(symbol->initializer, self->arena, values, G_N_ELEMENTS(values));
}

static void read_declarator(Builder *self, const Syntax *declaration, const Type *type,
                            const Syntax *declarator)
{
    guint mark = self->nodes->len;
    Declared declared = builder_declarator(self, type, declarator);
    Symbol *symbol = declared.name ? declare(self, declaration, declared) : NULL;
    if (symbol && !self->context.scope) {
        if (symbol->kind == SYMBOL_STATIC && !has_storage_class(declaration, "extern") &&
            g_hash_table_add(self->read, symbol))
            g_ptr_array_add(self->parsed.unit->globals, symbol);
        define_global(self, symbol, declared);
    }
    if (!symbol || !self->context.scope) {
        g_ptr_array_set_size(self->nodes, (gint)mark);
        return;
    }
    bool is_variable = symbol->kind <= SYMBOL_STATIC;
    Node *node = builder_node(self, is_variable ? NODE_VARIABLE : NODE_LOCAL_NAME,
                              &(Syntax){.first = declared.name, .last = declarator->last});
    node->symbol = symbol;
    builder_set_name(self, node, declared.name);
    if (!symbol->is_external && symbol->kind != SYMBOL_FUNCTION)
        symbol->declaration = node;
    if (is_variable) {
        Node *initializer = declared.initializer
                                ? builder_initializer(self, declared.initializer, symbol->type)
                                : builder_absent(self, node->span.end);
        g_ptr_array_insert(self->nodes, (gint)mark, initializer);
        count_elements(self, symbol, initializer);
    }
    for (const Lexeme *at = declaration->first;
         self->view && is_variable && at <= declaration->last; at++) {
        if (at->cleanup)
            symbol->cleanup = builder_resolve(self, at->cleanup, true);
        if (at->mark == '=' || at->mark == ',')
            break;
    }
    node->type = node->converted = symbol->type;
    builder_adopt(self, node, mark);
    g_ptr_array_add(self->nodes, node);
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
Node *builder_declaration(Builder *self, const Syntax *syntax)
{
    Node *node = builder_node(self, NODE_DECLARATION, syntax);
    guint mark = self->nodes->len, outer_names = self->local_names->len;
    bool is_tag_alone =
        syntax->kind >= SYNTAX_STRUCT_SPECIFIER && syntax->kind <= SYNTAX_ENUM_SPECIFIER;
    const Type *type =
        is_tag_alone ? builder_tag(self, syntax, NULL) : builder_specified_type(self, syntax);
    if (is_tag_alone && self->context.scope)
        node->span.end = MAX(node->span.end, syntax->last[1].origin.end);
    for (guint i = outer_names; i < self->local_names->len; i++)
        g_ptr_array_add(self->nodes, self->local_names->pdata[i]);
    g_ptr_array_set_size(self->local_names, (gint)outer_names);
    FOR_EACH_SYNTAX (declarator, syntax)
        if (declarator->field == FIELD_DECLARATOR)
            read_declarator(self, syntax, type, declarator);
    builder_adopt(self, node, mark);
    return node;
}

static void add_parameter(Builder *self, const Lexeme *name, const Type *type)
{
    builder_declare(self, SYMBOL_PARAMETER, name,
                    builder_complete(self, builder_decayed(self, type)));
}

static void read_parameters(Builder *self, const Syntax *list)
{
    FOR_EACH_SYNTAX (parameter, list) {
        if (parameter->kind == SYNTAX_VARIADIC_PARAMETER) {
            self->context.function->is_variadic = true;
        } else if (parameter->first == parameter->last && lexeme_is_name(parameter->first)) {
            self->context.function->is_old_style = true;
            add_parameter(self, parameter->first, builder_builtin(self, "int"));
        } else if (parameter->kind == SYNTAX_PARAMETER_DECLARATION) {
            Declared declared = builder_declarator(self, builder_specified_type(self, parameter),
                                                   syntax_field(parameter, FIELD_DECLARATOR));
            if (declared.type->kind != TYPE_VOID)
                add_parameter(self, declared.name, declared.type);
        }
    }
}

static void read_old_style_types(Builder *self, const Syntax *declaration)
{
    const Type *type = builder_specified_type(self, declaration);
    FOR_EACH_SYNTAX (declarator, declaration) {
        if (declarator->field != FIELD_DECLARATOR)
            continue;
        Declared declared = builder_declarator(self, type, declarator);
        Symbol *parameter = declared.name ? builder_find(self, declared.name->token, false) : NULL;
        if (parameter && parameter->kind == SYMBOL_PARAMETER) {
            parameter->type = builder_complete(self, builder_decayed(self, declared.type));
            parameter->place.offset = declared.name->name_offset;
        }
    }
}

Function *builder_function(Builder *self, const Syntax *definition)
{
    guint mark = self->nodes->len;
    const Syntax *body = syntax_field(definition, FIELD_BODY);
    Declared declared = builder_declarator(self, builder_specified_type(self, definition),
                                           syntax_field(definition, FIELD_DECLARATOR));
    if (!declared.name || declared.type->kind != TYPE_FUNCTION || !body)
        return NULL;
    Symbol *symbol = declare(self, definition, declared);
    if (!self->context.wants_definitions)
        return NULL;

    Function *function = ARENA_NEW(self->arena, Function, 1);
    *function = (Function){.name = symbol->name,
                           .symbol = symbol,
                           .unit = self->parsed.unit,
                           .source = self->context.source,
                           .span = {definition->first->origin.begin, definition->last->origin.end},
                           .name_spelling = declared.name->spelling,
                           .name_offset = declared.name->name_offset,
                           .result = declared.type->target,
                           .variables = arena_list(self->arena),
                           .type_operands = arena_list(self->arena)};
    symbol->definition = symbol->definition ? symbol->definition : function;
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    self->context.function = function;
    self->context.scope = scope;
    read_parameters(self, declared.parameters);
    function->parameter_count = function->variables->len;
    FOR_EACH_SYNTAX (part, definition)
        if (part->kind == SYNTAX_DECLARATION)
            read_old_style_types(self, part);
    g_ptr_array_set_size(self->nodes, (gint)mark);
    function->body = builder_statement(self, body);
    self->context.function = NULL;
    self->context.scope = NULL;
    g_ptr_array_add(self->parsed.unit->functions, function);
    return function;
}
