/* Comments inside and around calls survive, and new lines follow the file's tabs.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

// Counts the ways down.
static unsigned ways(int n /* steps left */) {
	enum { AFTER_ONE, AFTER_WAYS };
	struct ways_frame {
		unsigned short resume;
		unsigned int one;
	} *frame;
	static const char *const calls[] = {
		"ways", "ways at comments_and_tabs.c:13", "ways at comments_and_tabs.c:15", 0
	};
	UR_STACK(stack, struct ways_frame, 96, calls, ur_heap);
	unsigned int result = 0;
	int next_n;

	// The ground floor.
	if (n <= 0) {
		result = 1;
		goto leave; /* one way */ }
descend:;

	/* a small step */
	unsigned int one;
	next_n = n - 1;
	if (next_n <= 0) {
		one = 1; /* one way */
	} else {
		frame = UR_PUSH(stack);
		frame->resume = AFTER_ONE;
		n = next_n;
		goto descend;
	after_one:
		one = result;
	} // usually the deep one
	// nothing more to climb
	next_n = 0;
	if (next_n <= 0) {
		result = 1; /* one way */
	} else {
		frame = UR_PUSH(stack);
		frame->resume = AFTER_WAYS;
		frame->one = one;
		n = next_n;
		goto descend;
	after_ways:
		one = frame->one;
	}
	result = one * 3 // scaled
		+ result /* "ways(1)" is only text here */
		+ sizeof "return ways(n);";
leave:
	if (!UR_EMPTY(stack)) {
		frame = UR_POP(stack);
		if (frame->resume == AFTER_ONE) {
			goto after_one;
		}
		goto after_ways;
	}
	UR_FREE(stack);
	return result;
}

int main(int argc, char **argv) {
	printf("%u\n", ways(argc > 1 ? atoi(argv[1]) : 10));
	return 0;
}
