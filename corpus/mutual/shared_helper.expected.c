/* One member is called from several places, and must return to the right one.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

static void statement(int n);

enum block_entry { AT_BLOCK, AT_BRANCH, AT_STATEMENT };
static unsigned int block_cycle(enum block_entry entry, int n);

static unsigned block(int n)
{
    return block_cycle(AT_BLOCK, n);
}

static void branch(int n)
{
    block_cycle(AT_BRANCH, n);
}

#include <unrecurse.h>

static void statement(int n)
{
    block_cycle(AT_STATEMENT, n);
}

/* The bodies of block, branch and statement, which call each other. */
static unsigned int block_cycle(enum block_entry entry, int n)
{
    enum { AFTER_STATEMENT };
    union block_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char block_return;
            unsigned int mark;
            int branch_n;
            int statement_n;
            int statement_i;
        } in_block;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"block", "block at shared_helper.c:23", 0};
    UR_STACK(stack, union block_frame, 38, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_BLOCK, AFTER_BLOCK_2, AFTER_BLOCK_3, AFTER_BLOCK_4 };
    unsigned char block_return = NO_HELD_CALL;
    int branch_n = 0;
    int statement_n = 0;
    int statement_i = 0;

    (void)block; /* its entry may have no other use */
    (void)branch; /* its entry may have no other use */
    if (entry == AT_BRANCH)
        goto enter_branch;
    if (entry == AT_STATEMENT)
        goto enter_statement;
    goto enter_block;

enter_block:
    {
        unsigned int mark;
        mark = note(n);
        if (n > 0) {
            frame = UR_PUSH(stack);
            frame->in_block.resume = AFTER_STATEMENT;
            frame->in_block.mark = mark;
            frame->in_block.block_return = block_return;
            frame->in_block.branch_n = branch_n;
            frame->in_block.statement_n = statement_n;
            frame->in_block.statement_i = statement_i;
            n = n - 1;
            goto enter_statement;
        after_statement:
            mark = frame->in_block.mark;
            block_return = frame->in_block.block_return;
            branch_n = frame->in_block.branch_n;
            statement_n = frame->in_block.statement_n;
            statement_i = frame->in_block.statement_i;
        }
        result = mark;
        if (block_return == AFTER_BLOCK)
            goto after_block;
        if (block_return == AFTER_BLOCK_2)
            goto after_block_2;
        if (block_return == AFTER_BLOCK_3)
            goto after_block_3;
        if (block_return == AFTER_BLOCK_4)
            goto after_block_4;
        goto done;
    }

enter_branch:
    {
        block_return = AFTER_BLOCK;
        branch_n = n;
        n = 0;
        goto enter_block;
    after_block:
        n = branch_n;
        note(result + 1);
        block_return = AFTER_BLOCK_2;
        goto enter_block;
    after_block_2:
        note(result + 2);
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_statement;
        }
        goto done;
    }

enter_statement:
    {
        if (n % 3 == 0)
            goto enter_branch;
        else if (n % 3 == 1) {
            block_return = AFTER_BLOCK_3;
            goto enter_block;
        after_block_3:
            note(result + 3);
        } else
            for (int i = 0; i < 2; i++) {
                block_return = AFTER_BLOCK_4;
                statement_n = n;
                statement_i = i;
                n = i * n;
                goto enter_block;
            after_block_4:
                n = statement_n;
                i = statement_i;
                note(result + 4);
            }
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_statement;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    statement(depth);
    printf("%u\n", trace);
    return 0;
}
