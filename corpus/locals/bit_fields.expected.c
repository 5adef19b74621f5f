/* Bit-fields take results, and are promoted as operands beside a call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct flags {
    unsigned low : 3;
    signed delta : 5;
    unsigned : 0;
    _Bool seen : 1;
};

#include <unrecurse.h>

static int pack(int n, struct flags flags)
{
    enum { AFTER_PACK, AFTER_PACK_2, AFTER_PACK_3, AFTER_PACK_4 };
    struct pack_frame {
        unsigned short resume;
        struct flags flags;
        int assigned;
    } *frame;
    static const char *const calls[] = {
        "pack", "pack at bit_fields.c:21", "pack at bit_fields.c:22",
        "pack at bit_fields.c:23", "pack at bit_fields.c:24", 0
    };
    UR_STACK(stack, struct pack_frame, 48, calls, ur_heap);
    int result = 0;
    int next_n;

    if (n <= 0) {
        result = flags.low + 9;
        goto leave;
    }
descend:
    flags.low++;
    flags.delta = n % 16 - 8;
    next_n = n - 1;
    if (next_n <= 0) {
        result = flags.low + 9;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PACK;
        frame->flags = flags;
        n = next_n;
        goto descend;
    after_pack:
        flags = frame->flags;
    }
    flags.low = result;
    next_n = 0;
    if (next_n <= 0) {
        result = flags.low + 9;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PACK_2;
        frame->flags = flags;
        n = next_n;
        goto descend;
    after_pack_2:
        flags = frame->flags;
    }
    flags.seen = result;
    next_n = 0;
    if (next_n <= 0) {
        result = flags.low + 9;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PACK_3;
        frame->flags = flags;
        n = next_n;
        goto descend;
    after_pack_3:
        flags = frame->flags;
    }
    int assigned = (flags.low += result & 0);
    next_n = 0;
    if (next_n <= 0) {
        result = flags.low + 9;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PACK_4;
        frame->flags = flags;
        frame->assigned = assigned;
        n = next_n;
        goto descend;
    after_pack_4:
        flags = frame->flags;
        assigned = frame->assigned;
    }
    result = (flags.low - result < 0) + flags.delta + flags.seen + assigned + 20;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_PACK:
            goto after_pack;
        case AFTER_PACK_2:
            goto after_pack_2;
        case AFTER_PACK_3:
            goto after_pack_3;
        default:
            goto after_pack_4;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", pack(depth, (struct flags){0}));
    return 0;
}
