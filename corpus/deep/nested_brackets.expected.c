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

enum parse_item_entry { AT_PARSE_ITEM, AT_PARSE_LIST };
static int parse_item_cycle(enum parse_item_entry entry, struct parser *parser);

static int parse_item(struct parser *parser)
{
    return parse_item_cycle(AT_PARSE_ITEM, parser);
}

#include <unrecurse.h>

static int parse_list(struct parser *parser)
{
    return parse_item_cycle(AT_PARSE_LIST, parser);
}

/* The bodies of parse_item and parse_list, which call each other. */
static int parse_item_cycle(enum parse_item_entry entry, struct parser *parser)
{
    enum { AFTER_PARSE_LIST };
    union parse_item_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char parse_item_return;
        } in_parse_item;
    } *frame;
    static const char *const calls[] = {"parse_item", "parse_item at nested_brackets.c:25", 0};
    UR_STACK(stack, union parse_item_frame, 192, calls, ur_heap);
    int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_PARSE_ITEM };
    unsigned char parse_item_return = NO_HELD_CALL;

    (void)parse_item; /* its entry may have no other use */
    if (entry == AT_PARSE_LIST)
        goto enter_parse_list;
    goto enter_parse_item;

enter_parse_item:
    {
        if (*parser->at == 'x') {
            parser->at++;
            result = 0;
            goto leave_parse_item;
        }
        if (*parser->at++ != '(') {
            result = -1;
            goto leave_parse_item;
        }
        frame = UR_PUSH(stack);
        frame->in_parse_item.resume = AFTER_PARSE_LIST;
        frame->in_parse_item.parse_item_return = parse_item_return;
        goto enter_parse_list;
    after_parse_list:
        parse_item_return = frame->in_parse_item.parse_item_return;
        if (result != 0 || *parser->at++ != ')') {
            result = -1;
            goto leave_parse_item;
        }
        parser->groups++;
        result = 0;
    leave_parse_item:
        if (parse_item_return == AFTER_PARSE_ITEM)
            goto after_parse_item;
        goto done;
    }

enter_parse_list:
    {
        for (;;) {
            parse_item_return = AFTER_PARSE_ITEM;
            goto enter_parse_item;
        after_parse_item:
            if (result != 0) {
                result = -1;
                goto leave_parse_list;
            }
            if (*parser->at != ',') {
                result = 0;
                goto leave_parse_list;
            }
            parser->at++;
        }
    leave_parse_list:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_parse_list;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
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
