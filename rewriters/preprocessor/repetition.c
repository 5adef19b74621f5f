#include "rewriters/preprocessor/repetition.h"

#include "rewriters/preprocessor/exact.h"

/* More than this, written twice, is worse to maintain than an #error. */
enum { MAX_REPEATED_TOKENS = 400 };

static const Span NO_SPAN = {0, 0};

static bool can_repeat(const Member *member, Span span)
{
    Tokens tokens = member->tokens;
    return tokens_find(tokens, span.end) - tokens_find(tokens, span.begin) <= MAX_REPEATED_TOKENS &&
           member_branch_at(member, span.begin) == member_branch_at(member, span.end);
}

static int braces_opened_in(Tokens tokens, Span span)
{
    int opened = 0;
    for (int i = tokens_find(tokens, span.begin); i < tokens_find(tokens, span.end); i++)
        opened += tokens_is(tokens, i, "{") - tokens_is(tokens, i, "}");
    return opened;
}

static int opener_around(Tokens tokens, int index)
{
    for (int depth = 1; depth > 0 && index-- > 0;)
        depth += tokens_is(tokens, index, "}") - tokens_is(tokens, index, "{");
    return index;
}

/* The group, with a token of the statement that a branch goes on with, or leaves unfinished. */
static Span reach_of_group(Tokens tokens, const Conditional *group)
{
    Span reach = group->span;
    const Branch *first = group->branches->pdata[0];
    FOR_EACH (const Branch, branch, group->branches) {
        int begin = tokens_find(tokens, branch->content.begin),
            end = tokens_find(tokens, branch->content.end);
        if (braces_opened_in(tokens, branch->content) != braces_opened_in(tokens, first->content))
            return NO_SPAN;
        int before = tokens_find(tokens, group->span.begin) - 1;
        if (begin < end && tokens_is(tokens, begin, "}"))
            before = opener_around(tokens, before + 1);
        if (begin < end && tokens_is(tokens, begin, "else }"))
            reach.begin = MIN(reach.begin, tokens_at(tokens, before).span.begin);
        if (begin < end && !tokens_is(tokens, end - 1, "; }"))
            reach.end = tokens_at(tokens, tokens_find(tokens, group->span.end)).span.end;
    }
    return reach;
}

Span statements_cut_by(const Member *member, const Conditional *group)
{
    Span reach = reach_of_group(member->tokens, group);
    const Node *host = NULL;
    FOR_EACH_NODE (node, member->function->body)
        if (node->kind == NODE_BLOCK && node->span.begin < reach.begin &&
            reach.end < node->span.end)
            host = node;
    if (!host || member->draft->is_large)
        return NO_SPAN;
    Span span = group->span;
    FOR_EACH_CHILD (statement, host) {
        if (statement->span.end <= reach.begin || statement->span.begin >= reach.end)
            continue;
        if (exact_begin_obstacle(member->source, member->tokens, statement) ||
            exact_end_obstacle(member->source, member->tokens, statement))
            return NO_SPAN;
        span = (Span){MIN(span.begin, statement->span.begin), MAX(span.end, statement->span.end)};
    }
    return !span_covers(group->span, span) && can_repeat(member, span) ? span : NO_SPAN;
}

static bool starts_statement(Tokens tokens, int index)
{
    if (tokens_at(tokens, index - 1).kind == TOKEN_DIRECTIVE ||
        tokens_is(tokens, index - 1, "{ } else do"))
        return true;
    int open = 0;
    for (int i = 0; i < index; i++)
        open += tokens_is(tokens, i, "(") - tokens_is(tokens, i, ")");
    return open == 0 && tokens_is(tokens, index - 1, "; ) :");
}

static const Node *innermost_statement(const Member *member, const Node *root, Span invocation)
{
    const Node *found = NULL;
    FOR_EACH_NODE (node, root) {
        bool is_statement =
            (node->kind >= NODE_EXPRESSION_STATEMENT && node->kind <= NODE_SWITCH) ||
            node->kind == NODE_RETURN;
        if (is_statement && span_covers(node->span, invocation) &&
            node->span.end > invocation.end &&
            !(node->parent->kind == NODE_FOR && node->position == 0) &&
            !exact_begin_obstacle(member->source, member->tokens, node))
            found = node;
    }
    return found;
}

Span statement_around(const Member *member, Span invocation)
{
    Tokens tokens = member->tokens;
    int first = tokens_find(tokens, invocation.begin), after = tokens_find(tokens, invocation.end);
    if (starts_statement(tokens, first) && tokens_is(tokens, after, ";"))
        return (Span){invocation.begin, tokens.items[after].span.end};
    const Branch *branch = member_branch_at(member, invocation.begin);
    Session *session = member->draft->session;
    const Node *root =
        branch_is_active(branch, member->branch)
            ? member->function->body
            : session->parse_statements(session->arena, member->source, branch->content);
    /* It may be a specifier that the present flags leave empty. */
    for (const Node *node = root; node; node = node_next(node, root))
        if (node->kind == NODE_DECLARATION && node->parent->kind != NODE_FOR &&
            after == first + 1 && node->span.begin == tokens_at(tokens, after).span.begin &&
            !node->ends_in_macro)
            return (Span){invocation.begin, node->span.end};
    const Node *found = root ? innermost_statement(member, root, invocation) : NULL;
    bool stands_alone =
        starts_statement(tokens, first) &&
        (tokens_at(tokens, after).kind != TOKEN_PUNCTUATOR || tokens_is(tokens, after, "{ }"));
    if (stands_alone && (!found || found->span.begin != invocation.begin))
        return invocation;
    return found && can_repeat(member, found->span) && !found->ends_in_macro ? found->span
           : stands_alone                                                    ? invocation
                                                                             : NO_SPAN;
}
