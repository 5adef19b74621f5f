/* Reads the input's directives and macros, and expands each invocation by each definition. */
#include "rewriters/preprocessor/substitute.h"
#include "tests/fuzz/fuzz.h"

static void expand_at(const Substitution *substitution, const Source *source, Tokens tokens,
                      int index)
{
    Macro *macro = macros_find_token(substitution->macros, tokens.items[index]);
    if (!macro)
        return;
    macros_facts(substitution->macros, macro);
    macros_unseen_facts(substitution->macros, macro);
    macro_is_hint(macro);
    int last = invocation_last_token(macro, tokens, index);
    if (last < 0)
        return;
    g_assert_true(last < tokens.count);
    Span span = {tokens.items[index].span.begin, tokens.items[last].span.end};
    FOR_EACH (const Definition, definition, macro->definitions)
        substitute(substitution, definition, source_text(source, span, substitution->arena));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Unit) unit = unit_of_bytes(data, size);
    const Source *source = unit->sources->pdata[0];
    Substitution substitution = {unit->arena, macros_read(unit->arena, unit), "\n    ", "    ", 1};
    const Directives *directives = macros_directives(substitution.macros, source);
    FOR_EACH (const Directive, directive, directives->all) {
        g_assert_true(span_covers(directive->span, directive->operands));
        const char *condition = branch_condition(directive->branch, NULL, unit->arena);
        if (condition)
            condition_negate(unit->arena, condition);
    }
    Tokens tokens = tokens_read(unit->arena, source->text, (Span){0, source->length});
    for (int i = 0; i < tokens.count; i++)
        expand_at(&substitution, source, tokens, i);
    return 0;
}
