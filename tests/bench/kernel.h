/* What a kernel gives the driver, and the inputs that the driver can make for it. A
 * kernel's leading comment names its two sizes, and says if the large one is deep. */
#ifndef TESTS_BENCH_KERNEL_H
#define TESTS_BENCH_KERNEL_H

#include <stdbool.h>
#include <stdlib.h>

typedef struct Cell {
    long value;
    struct Cell *next;
} Cell;

typedef struct Tree {
    long key;
    struct Tree *left, *right;
} Tree;

/* Not timed. The result is passed to every run. */
void *prepare(int size);
/* Timed, and repeated. Returns a checksum. */
unsigned long run(void *input, int size);

/* Zeroed and already paged in, so that it counts as input and not as stack. */
void *allocate(size_t count, size_t size);
unsigned scramble(unsigned number);
/* The values rise along the list. */
Cell *make_list(int length);
/* Search trees of the keys below `count`, in one array that starts with the root. */
Tree *make_balanced_tree(int count);
Tree *make_random_tree(int count);

#endif
