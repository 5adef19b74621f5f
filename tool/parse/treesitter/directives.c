/* Preprocessing directives, as far as they can be understood without a configuration. */
#include "tool/parse/treesitter/outline.h"

/* Judges a condition by its first operand. */
static void judge(Directive *self)
{
    Lexer lexer = self->rest;
    bool is_negated = token_is_any(self->word, "ifndef elifndef");
    Token token = lexer_next_code(&lexer);
    for (; token_is_any(token, "! ( defined"); token = lexer_next_code(&lexer))
        is_negated ^= token_is(token, "!");
    bool holds = token.kind == TOKEN_NUMBER
                     ? !token_is(token, "0")
                     : token_is_any(token, "__GNUC__ __STDC__ __STDC_VERSION__ __linux__ __unix__");
    self->is_likely = holds != is_negated;
    Token next = lexer_next_code(&lexer);
    while (token_is(next, ")"))
        next = lexer_next_code(&lexer);
    self->is_dead = !is_negated && token_is_any(token, "0 __cplusplus") && next.kind == TOKEN_END;
}

Directive directive_read(const char *text, Token token)
{
    Directive self = {.rest = {text, token.span.begin + 1, token.span.end, false}};
    self.word = lexer_next_code(&self.rest);
    if (self.word.kind != TOKEN_WORD || self.word.text[0] == 'd')
        return self;
    if (token_is_any(self.word, "if ifdef ifndef"))
        self.conditional = CONDITIONAL_IF;
    else if (token_is_any(self.word, "elif elifdef elifndef"))
        self.conditional = CONDITIONAL_ELIF;
    else if (token_is(self.word, "else"))
        self.conditional = CONDITIONAL_ELSE;
    else if (token_is(self.word, "endif"))
        self.conditional = CONDITIONAL_ENDIF;
    if (self.conditional == CONDITIONAL_IF || self.conditional == CONDITIONAL_ELIF)
        judge(&self);
    self.is_likely |= self.conditional == CONDITIONAL_ELSE;
    return self;
}

void directive_skip_branch(Lexer *lexer)
{
    for (unsigned depth = 0;;) {
        Lexer before = *lexer;
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_END)
            return;
        Conditional conditional = token.kind == TOKEN_DIRECTIVE
                                      ? directive_read(lexer->text, token).conditional
                                      : CONDITIONAL_NONE;
        if (depth == 0 && conditional > CONDITIONAL_IF) {
            *lexer = before;
            return;
        }
        depth += (conditional == CONDITIONAL_IF) - (conditional == CONDITIONAL_ENDIF);
    }
}
