#include "tool/parse/treesitter/keywords.h"

#include <stdlib.h>
#include <string.h>

/* By length, then by bytes. */
static const Keyword keywords[] = {
    {"do", KEYWORD_STATEMENT, NULL},
    {"if", KEYWORD_STATEMENT, NULL},
    {"asm", KEYWORD_ASM, NULL},
    {"for", KEYWORD_STATEMENT, NULL},
    {"int", KEYWORD_TYPE, NULL},
    {"auto", KEYWORD_STORAGE, NULL},
    {"bool", KEYWORD_TYPE, "int"},
    {"case", KEYWORD_STATEMENT, NULL},
    {"char", KEYWORD_TYPE, NULL},
    {"else", KEYWORD_STATEMENT, NULL},
    {"enum", KEYWORD_TAG, NULL},
    {"goto", KEYWORD_STATEMENT, NULL},
    {"long", KEYWORD_TYPE, NULL},
    {"void", KEYWORD_TYPE, NULL},
    {"_Bool", KEYWORD_TYPE, "int"},
    {"__asm", KEYWORD_ASM, "asm"},
    {"break", KEYWORD_STATEMENT, NULL},
    {"const", KEYWORD_QUALIFIER, NULL},
    {"float", KEYWORD_TYPE, NULL},
    {"short", KEYWORD_TYPE, NULL},
    {"union", KEYWORD_TAG, NULL},
    {"while", KEYWORD_STATEMENT, NULL},
    {"double", KEYWORD_TYPE, NULL},
    {"extern", KEYWORD_STORAGE, NULL},
    {"inline", KEYWORD_IGNORED, NULL},
    {"return", KEYWORD_STATEMENT, NULL},
    {"signed", KEYWORD_TYPE, NULL},
    {"sizeof", KEYWORD_OPERATOR, NULL},
    {"static", KEYWORD_STORAGE, NULL},
    {"struct", KEYWORD_TAG, NULL},
    {"switch", KEYWORD_STATEMENT, NULL},
    {"typeof", KEYWORD_TYPEOF, NULL},
    {"_Atomic", KEYWORD_TYPEOF, NULL},
    {"_BitInt", KEYWORD_TYPEOF, NULL},
    {"_Pragma", KEYWORD_ATTRIBUTE, NULL},
    {"__asm__", KEYWORD_ASM, "asm"},
    {"__const", KEYWORD_QUALIFIER, "const"},
    {"alignas", KEYWORD_ATTRIBUTE, NULL},
    {"alignof", KEYWORD_OPERATOR, "sizeof"},
    {"default", KEYWORD_STATEMENT, NULL},
    {"typedef", KEYWORD_STORAGE, NULL},
    {"_Alignas", KEYWORD_ATTRIBUTE, NULL},
    {"_Alignof", KEYWORD_OPERATOR, "sizeof"},
    {"_Complex", KEYWORD_IGNORED, NULL},
    {"_Generic", KEYWORD_OPERATOR, NULL},
    {"__inline", KEYWORD_IGNORED, NULL},
    {"__int128", KEYWORD_TYPE, "long"},
    {"__thread", KEYWORD_IGNORED, NULL},
    {"__typeof", KEYWORD_TYPEOF, NULL},
    {"continue", KEYWORD_STATEMENT, NULL},
    {"register", KEYWORD_STORAGE, NULL},
    {"restrict", KEYWORD_IGNORED, NULL},
    {"unsigned", KEYWORD_TYPE, NULL},
    {"volatile", KEYWORD_QUALIFIER, NULL},
    {"_Noreturn", KEYWORD_IGNORED, NULL},
    {"__alignof", KEYWORD_OPERATOR, "sizeof"},
    {"constexpr", KEYWORD_QUALIFIER, "const"},
    {"__declspec", KEYWORD_ATTRIBUTE, NULL},
    {"__inline__", KEYWORD_IGNORED, NULL},
    {"__restrict", KEYWORD_IGNORED, NULL},
    {"__signed__", KEYWORD_TYPE, "signed"},
    {"__typeof__", KEYWORD_TYPEOF, NULL},
    {"__volatile", KEYWORD_QUALIFIER, "volatile"},
    {"__alignof__", KEYWORD_OPERATOR, "sizeof"},
    {"__attribute", KEYWORD_ATTRIBUTE, NULL},
    {"__auto_type", KEYWORD_TYPE, "int"},
    {"__restrict__", KEYWORD_IGNORED, NULL},
    {"__volatile__", KEYWORD_QUALIFIER, "volatile"},
    {"thread_local", KEYWORD_IGNORED, NULL},
    {"_Thread_local", KEYWORD_IGNORED, NULL},
    {"__attribute__", KEYWORD_ATTRIBUTE, NULL},
    {"__extension__", KEYWORD_IGNORED, NULL},
    {"static_assert", KEYWORD_ATTRIBUTE, NULL},
    {"typeof_unqual", KEYWORD_TYPEOF, NULL},
    {"_Static_assert", KEYWORD_ATTRIBUTE, NULL},
};

static int compare(const void *key, const void *element)
{
    const Token *token = key;
    const char *word = ((const Keyword *)element)->word;
    int length = (int)(token->span.end - token->span.begin), longer = length - (int)strlen(word);
    return longer ? longer : memcmp(token->text, word, (size_t)length);
}

const Keyword *keyword_find(Token token)
{
    if (token.kind != TOKEN_WORD || g_ascii_isupper(token.text[0]))
        return NULL;
    return bsearch(&token, keywords, G_N_ELEMENTS(keywords), sizeof(Keyword), compare);
}
