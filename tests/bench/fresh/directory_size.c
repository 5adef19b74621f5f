/* The size of a folder, whose entries are a list of siblings.
 *
 * small: 15
 * large: 200000
 */
#include "../kernel.h"

typedef struct Entry {
    unsigned long bytes;
    struct Entry *first_child, *sibling;
} Entry;

unsigned long size_of(const Entry *entry)
{
    unsigned long total = entry->bytes;
    for (const Entry *child = entry->first_child; child != NULL; child = child->sibling)
        total += size_of(child);
    return total;
}

void *prepare(int size)
{
    Entry *entries = allocate(size, sizeof *entries);
    for (int i = size - 1; i > 0; i--) {
        Entry *parent = &entries[scramble(i) % i];
        entries[i].bytes = scramble(i) % 4096;
        entries[i].sibling = parent->first_child;
        parent->first_child = &entries[i];
    }
    return entries;
}

unsigned long run(void *input, int size)
{
    return size_of(input) + size;
}
