/* __func__ names the function that the user wrote, in every member of a cycle.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned pong_with_long_name(int n);

enum ping_entry { AT_PING, AT_PONG_WITH_LONG_NAME };
static unsigned int ping_cycle(enum ping_entry entry, int n);

static unsigned ping(int n)
{
    return ping_cycle(AT_PING, n);
}

#include <unrecurse.h>

static unsigned pong_with_long_name(int n)
{
    return ping_cycle(AT_PONG_WITH_LONG_NAME, n);
}

/* The bodies of ping and pong_with_long_name, which call each other. */
static unsigned int ping_cycle(enum ping_entry entry, int n)
{
    enum { AFTER_PONG_WITH_LONG_NAME };
    union ping_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned char ping_return;
        } in_ping;
    } *frame;
    static const char *const calls[] = {"ping", "ping at func_name.c:15", 0};
    UR_STACK(stack, union ping_frame, 192, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_PING };
    unsigned char ping_return = NO_HELD_CALL;

    (void)pong_with_long_name; /* its entry may have no other use */
    if (entry == AT_PONG_WITH_LONG_NAME)
        goto enter_pong_with_long_name;
    goto enter_ping;

enter_ping:
    {
        unsigned long chosen;
        if (n < 3)
            puts("ping");
        if (n == 0) {
            chosen = 0;
        } else {
            frame = UR_PUSH(stack);
            frame->in_ping.resume = AFTER_PONG_WITH_LONG_NAME;
            frame->in_ping.ping_return = ping_return;
            n = n - 1;
            goto enter_pong_with_long_name;
        after_pong_with_long_name:
            ping_return = frame->in_ping.ping_return;
            chosen = result * 3 + sizeof "ping";
        }
        result = chosen;
        if (ping_return == AFTER_PING)
            goto after_ping;
        goto done;
    }

enter_pong_with_long_name:
    {
        unsigned long chosen_2;
        if (n < 3)
            puts("pong_with_long_name");
        if (n == 0) {
            chosen_2 = 1;
        } else {
            ping_return = AFTER_PING;
            n = n - 1;
            goto enter_ping;
        after_ping:
            chosen_2 = result * 5 + strlen("pong_with_long_name");
        }
        result = chosen_2;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            goto after_pong_with_long_name;
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 6;

    printf("%u\n", ping(depth));
    return 0;
}
