/* How to declare another object of a local's type. The compiler's spelling of the type is used,
 * unless the declaration holds a macro, which other flags may give another meaning, or defines
 * a type, or lies in an inactive branch; then it is made from the declaration's own tokens. */
#ifndef REWRITERS_LOWERING_DECLARATOR_H
#define REWRITERS_LOWERING_DECLARATOR_H

#include "rewriters/draft/local.h"

/* A va_list parameter is a pointer on some platforms and a struct on others. */
extern const Declarator VA_LIST_PARAMETER;

/* Without top-level const and restrict. Refuses the member if there is none. */
Declarator declarator_of(Local *local, Declared *declared);
Declarator declarator_of_result(Member *member);

/* `name`, declared with no ';'. */
const char *declarator_text(Arena *arena, Declarator self, const char *name);

/* Also with the alignment that the local asks for. */
const char *local_declaration_text(Local *local, Declared *declared, const char *name);

/* A declaration of `name` for each of the local's own, each under its condition. */
Node *local_declarations(Local *local, const char *name, const char *initializer,
                         const Branch *known);

/* The temporary that holds an argument until `parameter` can take it. */
Local *parameter_stand_in(Local *parameter, const Site *site);

bool local_is_restrict(const Local *local);

/* The tag, made up if need be, of the type whose '{' is the token at `brace`. */
const char *member_tag_at(Member *member, int brace);

bool locals_are_declared_alike(Local *one, Local *other);

/* Whether their results have one type under all flags. */
bool members_return_alike(Member *one, Member *other);

#endif
