/* A recursive-descent calculator: each bracket in the input costs three frames.
 *
 * deep: 50000
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *next;

static long parse_sum(void);

enum parse_factor_entry { AT_PARSE_FACTOR, AT_PARSE_PRODUCT, AT_PARSE_SUM };
static long parse_factor_cycle(enum parse_factor_entry entry);

static long parse_factor(void)
{
    return parse_factor_cycle(AT_PARSE_FACTOR);
}

static long parse_product(void)
{
    return parse_factor_cycle(AT_PARSE_PRODUCT);
}

#include <unrecurse.h>

static long parse_sum(void)
{
    return parse_factor_cycle(AT_PARSE_SUM);
}

/* The bodies of parse_factor, parse_product and parse_sum, which call each other. */
static long parse_factor_cycle(enum parse_factor_entry entry)
{
    enum { AFTER_VALUE };
    union parse_factor_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char parse_factor_return;
            unsigned char parse_product_return;
            long parse_product_product;
            long parse_sum_sum;
        } in_parse_factor;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"parse_factor", "parse_factor at parser.c:19", 0};
    UR_STACK(stack, union parse_factor_frame, 32, calls, ur_heap);
    long result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_PRODUCT, AFTER_PARSE_FACTOR, AFTER_SUM, AFTER_PARSE_PRODUCT };
    unsigned char parse_factor_return = NO_HELD_CALL;
    long parse_product_product = 0;
    unsigned char parse_product_return = NO_HELD_CALL;
    long parse_sum_sum = 0;

    (void)parse_factor; /* its entry may have no other use */
    (void)parse_product; /* its entry may have no other use */
    if (entry == AT_PARSE_PRODUCT)
        goto enter_parse_product;
    if (entry == AT_PARSE_SUM)
        goto enter_parse_sum;
    goto enter_parse_factor;

enter_parse_factor:
    {
        if (*next != '(') {
            result = *next++ - '0';
            goto leave_parse_factor;
        }
        next++;
        long value;
        frame = UR_PUSH(stack);
        frame->in_parse_factor.resume = AFTER_VALUE;
        frame->in_parse_factor.parse_factor_return = parse_factor_return;
        frame->in_parse_factor.parse_product_product = parse_product_product;
        frame->in_parse_factor.parse_product_return = parse_product_return;
        frame->in_parse_factor.parse_sum_sum = parse_sum_sum;
        goto enter_parse_sum;
    after_value:
        parse_factor_return = frame->in_parse_factor.parse_factor_return;
        parse_product_product = frame->in_parse_factor.parse_product_product;
        parse_product_return = frame->in_parse_factor.parse_product_return;
        parse_sum_sum = frame->in_parse_factor.parse_sum_sum;
        value = result;
        next++;
        result = value;
    leave_parse_factor:
        if (parse_factor_return == AFTER_PRODUCT)
            goto after_product;
        if (parse_factor_return == AFTER_PARSE_FACTOR)
            goto after_parse_factor;
        goto done;
    }

enter_parse_product:
    {
        long product;
        parse_factor_return = AFTER_PRODUCT;
        goto enter_parse_factor;
    after_product:
        product = result;
        while (*next == '*') {
            next++;
            parse_factor_return = AFTER_PARSE_FACTOR;
            parse_product_product = product;
            goto enter_parse_factor;
        after_parse_factor:
            product = parse_product_product;
            product *= result;
        }
        result = product;
        if (parse_product_return == AFTER_SUM)
            goto after_sum;
        if (parse_product_return == AFTER_PARSE_PRODUCT)
            goto after_parse_product;
        goto done;
    }

enter_parse_sum:
    {
        long sum;
        parse_product_return = AFTER_SUM;
        goto enter_parse_product;
    after_sum:
        sum = result;
        while (*next == '+') {
            next++;
            parse_product_return = AFTER_PARSE_PRODUCT;
            parse_sum_sum = sum;
            goto enter_parse_product;
        after_parse_product:
            sum = parse_sum_sum;
            sum += result;
        }
        result = sum;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_value;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

long evaluate(const char *text)
{
    next = text;
    return parse_sum();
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
    int depth = argc > 1 ? atoi(argv[1]) : 0;

    char *text = nest(depth, "2*(3+4)+1");
    printf("%ld\n", evaluate(text));
    free(text);
    return 0;
}
