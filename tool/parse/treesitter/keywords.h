/* C's keywords and GNU's, by the part that they play. */
#ifndef TOOL_PARSE_TREESITTER_KEYWORDS_H
#define TOOL_PARSE_TREESITTER_KEYWORDS_H

#include "rewriters/model/lexer.h"

typedef enum KeywordClass {
    KEYWORD_NONE,
    KEYWORD_TYPE,
    KEYWORD_TAG,
    KEYWORD_QUALIFIER,
    KEYWORD_TYPEOF, /* with its parentheses, a type */
    KEYWORD_STORAGE,
    KEYWORD_IGNORED,
    KEYWORD_ATTRIBUTE, /* ignored, with its parentheses */
    KEYWORD_STATEMENT,
    KEYWORD_OPERATOR,
    KEYWORD_ASM,
} KeywordClass;

typedef struct Keyword {
    const char *word;
    KeywordClass class;
    const char *synonym; /* that the grammar knows, if it does not know this */
} Keyword;

/* NULL for any other token. */
const Keyword *keyword_find(Token token);

static inline KeywordClass keyword_class(Token token)
{
    const Keyword *keyword = keyword_find(token);
    return keyword ? keyword->class : KEYWORD_NONE;
}

#endif
