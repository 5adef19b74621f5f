/* The callee changes the variable that its result is added to.
 *
 * order: compiler
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned total;

#include <unrecurse.h>

static unsigned add(int n)
{
    struct add_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"add", "add at compound_assignment.c:15", 0};
    UR_STACK(stack, struct add_frame, 768, calls, ur_heap);
    unsigned int result = 0;

enter:
    total += 3;
    if (n > 0) {
        (void)UR_PUSH(stack);
        n = n - 1;
        goto enter;
    after_add:
        n = n + 1;
        total += result;
    }
    result = n;
    if (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        goto after_add;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    add(depth);
    printf("%u\n", total);
    return 0;
}
