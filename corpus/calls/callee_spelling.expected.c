/* A direct call may spell its function in several ways.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned spell(int n)
{
    enum { AFTER_SPELL, AFTER_SPELL_2, AFTER_SPELL_3, AFTER_SPELL_4 };
    struct spell_frame {
        unsigned short resume;
        unsigned int spell_result;
        unsigned int spell_result_2;
        unsigned int spell_result_3;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "spell", "spell at callee_spelling.c:12", "spell at callee_spelling.c:12",
        "spell at callee_spelling.c:12", "spell at callee_spelling.c:12", 0
    };
    UR_STACK(stack, struct spell_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    unsigned int spell_result;
    unsigned int spell_result_2;
    unsigned int spell_result_3;
    int next_n;

    if (n <= 0) {
        result = 1 - n;
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        spell_result = 1 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPELL;
        n = next_n;
        goto descend;
    after_spell:
        spell_result = result;
    }
    next_n = -1;
    if (next_n <= 0) {
        spell_result_2 = 1 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPELL_2;
        frame->spell_result = spell_result;
        n = next_n;
        goto descend;
    after_spell_2:
        spell_result = frame->spell_result;
        spell_result_2 = result;
    }
    next_n = -2;
    if (next_n <= 0) {
        spell_result_3 = 1 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPELL_3;
        frame->spell_result = spell_result;
        frame->spell_result_2 = spell_result_2;
        n = next_n;
        goto descend;
    after_spell_3:
        spell_result = frame->spell_result;
        spell_result_2 = frame->spell_result_2;
        spell_result_3 = result;
    }
    next_n = -3;
    if (next_n <= 0) {
        result = 1 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPELL_4;
        frame->spell_result = spell_result;
        frame->spell_result_2 = spell_result_2;
        frame->spell_result_3 = spell_result_3;
        n = next_n;
        goto descend;
    after_spell_4:
        spell_result = frame->spell_result;
        spell_result_2 = frame->spell_result_2;
        spell_result_3 = frame->spell_result_3;
    }
    result = spell_result * 3 + spell_result_2 + spell_result_3 * result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_SPELL:
            goto after_spell;
        case AFTER_SPELL_2:
            goto after_spell_2;
        case AFTER_SPELL_3:
            goto after_spell_3;
        default:
            goto after_spell_4;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", spell(depth));
    return 0;
}
