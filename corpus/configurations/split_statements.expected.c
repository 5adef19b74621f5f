/* An #if lies around a head, an else or a part of the condition of a statement with a call.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#include <unrecurse.h>

int with_else(int n)
{
    enum { AFTER_WITH_ELSE, AFTER_WITH_ELSE_2, AFTER_WITH_ELSE_3 };
    struct with_else_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "with_else", "with_else at split_statements.c:13",
        "with_else at split_statements.c:13", "with_else at split_statements.c:13", 0
    };
    UR_STACK(stack, struct with_else_frame, 96, calls, ur_listed_heap);
    int result = 0;

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    if (n == 3) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_ELSE;
        frame->n = n;
        n = n - 2;
        goto enter;
    after_with_else:
        n = frame->n;
        tally += result;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_ELSE_2;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_with_else_2:
        n = frame->n;
        tally += 2 * result;
    }
#else
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_ELSE_3;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_with_else_3:
        n = frame->n;
        tally += 2 * result;
#endif
    result = n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_WITH_ELSE)
            goto after_with_else;
#endif
#if defined(OTHER)
        if (frame->resume == AFTER_WITH_ELSE_2)
            goto after_with_else_2;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_WITH_ELSE_3)
            goto after_with_else_3;
#endif
    }
    UR_FREE(stack);
    return result;
}

int with_head(int n)
{
    enum { AFTER_WITH_HEAD, AFTER_WITH_HEAD_2 };
    struct with_head_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int i;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "with_head", "with_head at split_statements.c:26",
        "with_head at split_statements.c:26", 0
    };
    UR_STACK(stack, struct with_head_frame, 64, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int i;
#endif

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    for (i = 0; i < 2; i++) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_HEAD;
        frame->n = n;
        frame->i = i;
        n = n - 1;
        goto enter;
    after_with_head:
        n = frame->n;
        i = frame->i;
        tally += result;
    }
#else
    if (n) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_HEAD_2;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_with_head_2:
        n = frame->n;
        tally += result;
    }
#endif
    result = n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_WITH_HEAD)
            goto after_with_head;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_WITH_HEAD_2)
            goto after_with_head_2;
#endif
    }
    UR_FREE(stack);
    return result;
}

int with_test(int n)
{
    enum { AFTER_WITH_TEST, AFTER_WITH_TEST_2 };
    struct with_test_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "with_test", "with_test at split_statements.c:40",
        "with_test at split_statements.c:40", 0
    };
    UR_STACK(stack, struct with_test_frame, 96, calls, ur_listed_heap);
    int result = 0;

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    if (n > 1 &&
        n != 3) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_TEST;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_with_test:
        n = frame->n;
        if (result)
            tally++;
    }
#else
    if (n > 1) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WITH_TEST_2;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_with_test_2:
        n = frame->n;
        if (result)
            tally++;
    }
#endif
    result = n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_WITH_TEST)
            goto after_with_test;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_WITH_TEST_2)
            goto after_with_test_2;
#endif
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)with_else(i));
        printf(" %g", (double)with_head(i));
        printf(" %g", (double)with_test(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
