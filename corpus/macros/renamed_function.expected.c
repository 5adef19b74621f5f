/* Macros give functions their real names, as libraries do for a prefix.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define walk library_walk
#define PRIVATE(name) library_##name
#define API static

API unsigned PRIVATE(step)(int n);

enum library_walk_entry { AT_LIBRARY_WALK, AT_LIBRARY_STEP };
static unsigned int library_walk_cycle(enum library_walk_entry entry, int n);

API unsigned walk(int n)
{
    return library_walk_cycle(AT_LIBRARY_WALK, n);
}

#include <unrecurse.h>

API unsigned PRIVATE(step)(int n)
{
    return library_walk_cycle(AT_LIBRARY_STEP, n);
}

/* The bodies of library_walk and library_step, which call each other. */
static unsigned int library_walk_cycle(enum library_walk_entry entry, int n)
{
    enum { AFTER_LIBRARY_WALK, AFTER_LIBRARY_WALK_2 };
    union library_walk_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            unsigned int library_step_result;
        } in_library_walk;
        struct {
            unsigned short resume;
            unsigned char library_step_return;
            int n;
        } in_library_step;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "library_walk", "library_walk at renamed_function.c:16",
        "library_step at renamed_function.c:21", 0
    };
    UR_STACK(stack, union library_walk_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    /* Calls that close no cycle are held here, with no frame. */
    enum { NO_HELD_CALL, AFTER_LIBRARY_STEP };
    unsigned char library_step_return = NO_HELD_CALL;

    (void)library_step; /* its entry may have no other use */
    if (entry == AT_LIBRARY_STEP)
        goto enter_library_step;
    goto enter_library_walk;

enter_library_walk:
    {
        unsigned int library_step_result;
        if (n == 0) {
            result = 1;
            goto leave_library_walk;
        }
        library_step_return = AFTER_LIBRARY_STEP;
        n = n - 1;
        goto enter_library_step;
    after_library_step:
        library_step_result = result;
        frame = UR_PUSH(stack);
        frame->in_library_walk.resume = AFTER_LIBRARY_WALK;
        frame->in_library_walk.library_step_result = library_step_result;
        n = 0;
        goto enter_library_walk;
    after_library_walk:
        library_step_result = frame->in_library_walk.library_step_result;
        result = library_step_result * 3 + result;
    leave_library_walk:
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_LIBRARY_WALK)
                goto after_library_walk;
            goto after_library_walk_2;
        }
        goto done;
    }

enter_library_step:
    {
        frame = UR_PUSH(stack);
        frame->in_library_step.resume = AFTER_LIBRARY_WALK_2;
        frame->in_library_step.n = n;
        frame->in_library_step.library_step_return = library_step_return;
        goto enter_library_walk;
    after_library_walk_2:
        n = frame->in_library_step.n;
        library_step_return = frame->in_library_step.library_step_return;
        result = result ^ n;
        if (library_step_return == AFTER_LIBRARY_STEP)
            goto after_library_step;
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", library_walk(depth));
    return 0;
}
