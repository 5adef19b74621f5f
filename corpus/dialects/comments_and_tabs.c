/* Comments inside and around calls survive, and new lines follow the file's tabs.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

// Counts the ways down.
static unsigned ways(int n /* steps left */) {
	// The ground floor.
	if (n <= 0) { return 1; /* one way */ }

	unsigned one = ways(/* a small step */ n - 1); // usually the deep one
	return one * 3 // scaled
		+ ways( // nothing more to climb
			0) /* "ways(1)" is only text here */
		+ sizeof "return ways(n);";
}

int main(int argc, char **argv) {
	printf("%u\n", ways(argc > 1 ? atoi(argv[1]) : 10));
	return 0;
}
