/* Only other flags compile a cleanup, a local type, or an effect before a call.
 *
 * also: -DOTHER
 * order: compiler
 */
#include <stdio.h>

static long tally;

int note(int value)
{
    printf("<%d>", value);
    return value;
}

static void done(int *p)
{
    note(*p);
}

#include <unrecurse.h>

int cleaned(int n)
{
    enum { AFTER_CLEANED };
    struct cleaned_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int k;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"cleaned", "cleaned at inactive_lifetimes.c:28", 0};
    UR_STACK(stack, struct cleaned_frame, 64, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int k;
#endif
    int returned;

enter:;
#ifdef OTHER
    k = n;
#endif
    if (n <= 0) {
#if defined(OTHER)
        done(&k);
#endif
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_CLEANED;
    frame->n = n;
#if defined(OTHER)
    frame->k = k;
#endif
    n = n - 1;
    goto enter;
after_cleaned:
    n = frame->n;
#if defined(OTHER)
    k = frame->k;
#endif
    returned = result * 2 - n;
#if defined(OTHER)
    done(&k);
#endif
    result = returned;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_cleaned;
    }
    UR_FREE(stack);
    return result;
}

int typed(int n)
{
#if defined(OTHER)
    struct typed_type {
        int a, b;
    };
#endif
    enum { AFTER_TYPED };
    struct typed_frame {
        unsigned short resume;
#if defined(OTHER)
        char name[sizeof("abc")];
#endif
        int n;
#if defined(OTHER)
        struct typed_type p;
#endif
    } *frame;
    static const char *const active_calls[] = {"typed", "typed at inactive_lifetimes.c:45", 0};
    UR_STACK(stack, struct typed_frame, 32, active_calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    static int depth;
#endif
#if defined(OTHER)
    struct typed_type p;
#endif

enter:
    frame = UR_PUSH(stack);
#ifdef OTHER
    {
        char initial_name[sizeof("abc")] = "abc";
        ur_copy(&frame->name, &initial_name, sizeof frame->name);
    }

    {
        struct typed_type initial_p = {n, 2};
        p = initial_p;
    }

    depth++;
#endif
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame->resume = AFTER_TYPED;
    frame->n = n;
#if defined(OTHER)
    frame->p = p;
#endif
    n = n - 1;
    goto enter;
after_typed:
    n = frame->n;
#if defined(OTHER)
    p = frame->p;
#endif
    tally += result;
#ifdef OTHER
    tally += depth-- + frame->name[1] + p.a;
#endif
    result = n;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_typed;
    }
    UR_FREE(stack);
    return result;
}

int ordered(int n)
{
    enum { AFTER_ORDERED, AFTER_ORDERED_2 };
    struct ordered_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int note_result;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "ordered", "ordered at inactive_lifetimes.c:57",
        "ordered at inactive_lifetimes.c:59", 0
    };
    UR_STACK(stack, struct ordered_frame, 64, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int note_result;
#endif

enter:
    if (n <= 0) {
        result = note(0);
        goto leave;
    }
#ifdef OTHER
    note_result = note(n);
    frame = UR_PUSH(stack);
    frame->resume = AFTER_ORDERED;
    frame->n = n;
    frame->note_result = note_result;
    n = n - 1;
    goto enter;
after_ordered:
    n = frame->n;
    note_result = frame->note_result;
    tally += note_result - result;
#endif
    frame = UR_PUSH(stack);
    frame->resume = AFTER_ORDERED_2;
    frame->n = n;
    n = n - 2;
    goto enter;
after_ordered_2:
    n = frame->n;
    result = result * 2 - n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_ORDERED)
            goto after_ordered;
#endif
        goto after_ordered_2;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)cleaned(i));
        printf(" %g", (double)typed(i));
        printf(" %g", (double)ordered(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
