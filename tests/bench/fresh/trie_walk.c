/* Spells out every word of a trie.
 *
 * small: 4
 * large: 40000
 */
#include "../kernel.h"

enum { LETTERS = 4, LENGTH = 10 };

typedef struct Trie {
    struct Trie *next[LETTERS];
    bool ends_word;
} Trie;

void spell(const Trie *trie, char *word, int length, unsigned long *hash)
{
    if (trie == NULL)
        return;
    if (trie->ends_word)
        *hash = *hash * 31 + word[length - 1] + word[length / 2];
    for (int letter = 0; letter < LETTERS; letter++) {
        word[length] = (char)('a' + letter);
        spell(trie->next[letter], word, length + 1, hash);
    }
}

void *prepare(int size)
{
    Trie *nodes = allocate(size + 1, LENGTH * sizeof *nodes), *spare = nodes + 1;
    for (int i = 1; i <= size; i++) {
        Trie *trie = nodes;
        unsigned letters = scramble(i);
        for (unsigned left = 3 + (letters >> 24) % (LENGTH - 2); left > 0; left--) {
            Trie **link = &trie->next[letters % LETTERS];
            trie = *link ? *link : (*link = spare++);
            letters /= LETTERS;
        }
        trie->ends_word = true;
    }
    return nodes;
}

unsigned long run(void *input, int size)
{
    char word[LENGTH + 1];
    unsigned long hash = size;
    spell(input, word, 0, &hash);
    return hash;
}
