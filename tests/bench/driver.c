/* Times one kernel: `driver SIZE REPEATS` prints its checksum, CPU seconds, and the KiB of
 * memory that the runs added. It is compiled apart from the kernel, so no call is hoisted. */
#include "kernel.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

void *allocate(size_t count, size_t size)
{
    volatile char *block = calloc(count, size);
    if (block == NULL)
        abort();
    for (size_t i = 0; i < count * size; i += 1024)
        block[i] = 0;
    return (void *)block;
}

unsigned scramble(unsigned number)
{
    number = (number ^ number >> 15) * 2654435761u;
    number = (number ^ number >> 13) * 1103515245u;
    return number ^ number >> 16;
}

Cell *make_list(int length)
{
    Cell *cells = allocate(length, sizeof *cells);
    for (int i = 0; i < length; i++)
        cells[i] = (Cell){i + 1, i + 1 < length ? &cells[i + 1] : NULL};
    return cells;
}

Tree *make_balanced_tree(int count)
{
    Tree *nodes = allocate(count, sizeof *nodes);
    /* Until a node's turn comes, its key is its lowest descendant's. */
    int *sizes = allocate(count, sizeof *sizes);
    sizes[0] = count;
    for (int i = 0; i < count; i++) {
        int left = sizes[i] / 2, right = sizes[i] - left - 1;
        if (left > 0) {
            nodes[i].left = &nodes[i + 1];
            nodes[i].left->key = nodes[i].key;
            sizes[i + 1] = left;
        }
        nodes[i].key += left;
        if (right > 0) {
            nodes[i].right = &nodes[i + 1 + left];
            nodes[i].right->key = nodes[i].key + 1;
            sizes[i + 1 + left] = right;
        }
    }
    return nodes;
}

Tree *make_random_tree(int count)
{
    Tree *nodes = allocate(count, sizeof *nodes);
    for (int i = 0; i < count; i++) {
        unsigned other = scramble(i + 7) % (i + 1);
        nodes[i].key = nodes[other].key;
        nodes[other].key = i;
    }
    for (int i = 1; i < count; i++) {
        Tree **link = &nodes;
        while (*link != NULL)
            link = nodes[i].key < (*link)->key ? &(*link)->left : &(*link)->right;
        *link = &nodes[i];
    }
    return nodes;
}

/* Unlike getrusage's, this peak starts afresh at exec. */
static long peak_memory(void)
{
    char line[128];
    long kib = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status != NULL && fgets(line, sizeof line, status) != NULL)
        if (strncmp(line, "VmHWM:", 6) == 0)
            kib = atol(line + 6);
    if (status != NULL)
        fclose(status);
    return kib;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID,
                  &now); /* under a CPU limit, the process clock is coarse */
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int size = atoi(argv[1]);
    long repeats = atol(argv[2]);
    void *input = prepare(size);
    unsigned long checksum = 0;

    cpu_seconds();
    peak_memory(); /* so that their own pages are in before the count starts */
    long memory = peak_memory();
    double start = cpu_seconds();
    for (long i = 0; i < repeats; i++)
        checksum = checksum * 31 + run(input, size);
    double seconds = cpu_seconds() - start;
    printf("%lu %.9f %ld\n", checksum, seconds, peak_memory() - memory);
    return 0;
}
