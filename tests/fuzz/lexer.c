/* Tokens come in order, are never empty, and lie within the text. */
#include "rewriters/model/lexer.h"
#include "tests/fuzz/fuzz.h"

static void read_span(const Source *source, Span span)
{
    Lexer lexer = lexer_over(source->text, span);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; span.begin = token.span.end) {
        g_assert_true(token.span.begin < token.span.end && span_covers(span, token.span));
        g_assert_true(source_line_span(source, token.span.begin).end <= source->length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Unit) unit = unit_of_bytes(data, size);
    const Source *source = unit->sources->pdata[0];
    read_span(source, (Span){0, source->length});
    read_span(source, (Span){source->length / 3, source->length / 2});
    return 0;
}
