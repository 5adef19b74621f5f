/* The file-scope names and fields that other flags declare in another way. A parse shows one
 * declaration of each, so whatever is concluded from it must not be frozen into a rewrite. */
#ifndef REWRITERS_PREPROCESSOR_VARIANCE_H
#define REWRITERS_PREPROCESSOR_VARIANCE_H

#include "rewriters/preprocessor/macros.h"

typedef enum Variance {
    VARIANCE_RETYPED = 1,   /* other flags spell its type differently */
    VARIANCE_TYPEDEF = 2,   /* it is a typedef, and they may give it another meaning */
    VARIANCE_REDEFINED = 4, /* it is a function, and they give it another body */
    VARIANCE_RECORD = 8,    /* it varies, and may be a struct or a union */
    VARIANCE_ARRAY = 16,    /* it varies, and may be or hold an array */
} Variance;

/* Maps each such name to its Variance bits. */
GHashTable *variance_read(Arena *arena, const Unit *unit, Macros *macros);

#endif
