/* A recursive-descent parser that reports errors upwards, on a million brackets.
 *
 * deep: 50000
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct parser {
    const char *at;
    int groups;
};

static int parse_list(struct parser *parser);

static int parse_item(struct parser *parser)
{
    if (*parser->at == 'x') {
        parser->at++;
        return 0;
    }
    if (*parser->at++ != '(')
        return -1;
    if (parse_list(parser) != 0 || *parser->at++ != ')')
        return -1;
    parser->groups++;
    return 0;
}

static int parse_list(struct parser *parser)
{
    for (;;) {
        if (parse_item(parser) != 0)
            return -1;
        if (*parser->at != ',')
            return 0;
        parser->at++;
    }
}

static char *nest(int depth, const char *core)
{
    size_t length = strlen(core);
    char *text = calloc(2 * (size_t)depth + length + 1, 1);
    memset(text, '(', depth);
    memcpy(text + depth, core, length);
    memset(text + depth + length, ')', depth);
    return text;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 4;

    const char *cores[] = {"x,(x,x),x", "x,?"};
    for (int i = 0; i < 2; i++) {
        char *text = nest(depth, cores[i]);
        struct parser parser = {text, 0};
        int status = parse_list(&parser);
        printf("%d after %d groups\n", status, parser.groups);
        free(text);
    }
    return 0;
}
