#include "rewriters/strategies/stack.h"

#include "rewriters/shortcuts/steps.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/frames.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"

#include <string.h>

Stack stack_plan(Draft *draft)
{
    Stack self = {.draft = draft, .pushes = arena_list(draft->arena)};
    bool needs_tag = draft->members->len > 1 || draft->options->style == STYLE_TEXTBOOK;
    FOR_EACH (const Member, member, draft->members) {
        FOR_EACH (Site, site, member->sites) {
            if (!site_pushes(site))
                continue;
            g_ptr_array_add(self.pushes, site);
            needs_tag |= site->branch != member->branch;
        }
        FOR_EACH (const Local, local, member->locals) {
            self.has_fields |= local->field != NULL;
            needs_tag |= local->field && local_branch(local) != member->branch;
        }
    }
    if (needs_tag || self.pushes->len > 1)
        self.resume = draft_local_name(draft, "resume");
    self.has_fields |= self.resume != NULL;
    return self;
}

static Node *frame_members(const Stack *self)
{
    Draft *draft = self->draft;
    Member *first = draft->members->pdata[0];
    const char *head =
        self->resume ? arena_format(draft->arena, "unsigned short %s;", self->resume) : NULL;
    if (!self->has_fields) {
        draft->frame_size = 1;
        return piece_line(first, "char nothing; /* only the number of calls matters */");
    }
    if (draft->members->len == 1)
        return frame_fields(first, head, head ? 2 : 0);
    Node *parts = piece_list(first, NODE_SEQUENCE, piece_line(first, "%s", head), NULL);
    FOR_EACH (Member, member, draft->members) {
        if (!member->owns_frame && member_count_pushes(member) == 0)
            continue;
        const char *pattern = arena_format(draft->arena, "struct {\n\t@\n} %.*s;",
                                           (int)strlen(member->frame_part) - 1, member->frame_part);
        piece_append(parts,
                     piece_make(member, NODE_OTHER, pattern, frame_fields(member, head, 2), NULL));
    }
    return parts;
}

/* Compilers gather neighbouring stores into a vector, which costs more than it saves here. Frames
 * that are volatile keep them apart, and that suits frames that only hold copies of scalars. */
static bool risks_vector_stores(const Stack *self)
{
    bool saves_several = false;
    FOR_EACH (const Site, site, self->pushes) {
        FOR_EACH (const Local, local, site->saved)
            if (!type_is_scalar(local->type) || local->type->is_va_list)
                return false;
        saves_several |= site->saved->len > 1;
    }
    return saves_several && !self->draft->has_owned_frames &&
           self->draft->options->style != STYLE_TEXTBOOK;
}

void stack_declare(const Stack *self, GPtrArray *declarations)
{
    Draft *draft = self->draft;
    Arena *arena = draft->arena;
    Member *first = draft->members->pdata[0];
    const char *type = arena_format(
        arena, "%s %s", draft->members->len > 1 ? "union" : "struct",
        draft_local_name(draft, arena_format(arena, "%s_frame", first->function->name)));
    /* No compiler can tell which states of a flat loop follow each other. */
    const char *start = draft->options->style == STYLE_TEXTBOOK ? " = 0" : "";
    const char *pointer =
        risks_vector_stores(self)
            ? arena_format(arena, " volatile *%s; /* plain stores beat vectors here */",
                           draft->frame)
        : self->has_fields ? arena_format(arena, " *%s%s;", draft->frame, start)
                           : ";";
    g_ptr_array_add(declarations, piece_make(first, NODE_OTHER,
                                             arena_format(arena, "%s {\n\t@\n}%s", type, pointer),
                                             frame_members(self), NULL));

    /* The name tells the gdb script whether the newest frame can be the running call's. */
    const char *calls = draft_local_name(draft, draft->has_owned_frames ? "active_calls" : "calls");
    GPtrArray *descriptions = arena_list(arena);
    g_ptr_array_add(descriptions, text_quote(arena, first->function->name));
    FOR_EACH (const Site, site, self->pushes)
        g_ptr_array_add(descriptions, (void *)site_description(site));
    g_ptr_array_add(descriptions, "0");
    g_ptr_array_add(declarations,
                    braced_list(first,
                                arena_format(arena, "static const char *const %s[] =", calls), "",
                                descriptions));

    size_t count = policy_first_frames(draft, draft->frame_size);
    const char *policy = policy_for(first);
    g_ptr_array_add(declarations, count ? piece_line(first, "`STACK(%s, %s, %zu, %s, %s);",
                                                     draft->stack, type, count, calls, policy)
                                        : piece_line(first, "`STACK_AT(%s, %s, 0, 0, %s, %s);",
                                                     draft->stack, type, calls, policy));
}

void stack_append_start(const Stack *self, Node *out)
{
    Member *first = self->draft->members->pdata[0];
    const char *context = self->draft->context ? self->draft->context : policy_context(first);
    if (context)
        piece_append(out, policy_checked(
                              piece_line(first, "%s_context = %s;", self->draft->stack, context)));
}

void stack_append_push(const Stack *self, const Site *site, Node *out)
{
    Draft *draft = self->draft;
    Member *caller = site->caller;
    const char *push = self->grows_once ? "`PUSH_NEW" : "`PUSH";
    if (!self->has_fields && !caller->owns_frame)
        piece_append(out, piece_line(caller, "(void)%s(%s);", push, draft->stack));
    else if (!caller->owns_frame)
        piece_append(out, piece_line(caller, "%s = %s(%s);", draft->frame, push, draft->stack));
    if (self->resume)
        piece_append(out, piece_line(caller, "%s = %s;", frame_field_text(caller, self->resume),
                                     draft_constant(draft, site->label)));
    frame_append_saves(site, out);
}

void stack_append_resume(const Site *site, const char *result, Node *out)
{
    if (!site->is_held)
        frame_append_restores(site, out);
    site_append_undoing(site, out);
    const Local *destination = site->destination;
    if (destination && strcmp(local_reference(destination), result) != 0)
        piece_append(
            out, piece_copy(site->caller, local_reference(destination), result, destination->type));
}
