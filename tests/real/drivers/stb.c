/* Drives the recursive parts of stb.h: allocator, sets, maps, regex, compressor and
 * folders. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define STB_DEFINE
#include "stb.h"

static char things[4000][4] __attribute__((aligned(4)));

static void allocate(void)
{
    void *root = stb_malloc_global(16), *parent = root;
    for (int i = 0; i < 300; i++) {
        memset(stb_malloc_leaf(parent, 8 + i), i, 8 + i);
        memset(stb_malloc_raw(parent, 40 + i), i, 40 + i);
        if (i % 3 == 0)
            parent = stb_malloc(parent, 24);
    }
    stb_malloc_validate(root, NULL);
    stb_free(root);
}

static void collect(void)
{
    stb_ps *set = NULL;
    stb_idict *numbers = stb_idict_create();
    stb_ptrmap *pointers = stb_ptrmap_new();
    for (int i = 0; i < 4000; i++) {
        set = stb_ps_add(set, things[i * 7 % 3001]);
        stb_idict_set(numbers, i * 13, i);
        stb_ptrmap_set(pointers, things[i], things[i / 2]);
    }
    printf("%d %d %d\n", stb_ps_count(set), numbers->count,
           stb_ptrmap_get(pointers, things[90]) == things[45]);
    stb_ps_delete(set);
    stb_idict_destroy(numbers);
    stb_ptrmap_destroy(pointers);
}

static void match(void)
{
    char *patterns[] = {"a(b|c(d|e)*)+f", "^((ab)*|x)$", "[a-c]+(d|(e|(f)))", "(a"};
    char *texts[] = {"acdedbf", "abab", "ccf", "x", ""};
    for (int i = 0; i < 4; i++) {
        stb_matcher *matcher = stb_regex_matcher(patterns[i]);
        for (int j = 0; j < 5; j++)
            printf("%d ", matcher != NULL ? stb_matcher_find(matcher, texts[j]) : -1);
    }
    putchar('\n');
}

static void compress(void)
{
    static stb_uchar plain[200000], packed[300000], unpacked[200000];
    unsigned seed = 1;
    for (size_t i = 0; i < sizeof plain; i++) {
        seed = seed * 1103515245 + 12345;
        plain[i] = i < 150000 ? seed >> 16 : i % 7;
    }
    stb_uint size = stb_compress(packed, plain, sizeof plain);
    printf("%u %u\n", size, stb_decompress(unpacked, packed, size));
    stb_swap(plain + 1, unpacked + 3, 1000);
    printf("%u\n", stb_crc32(plain, sizeof plain));
}

static void list_folders(void)
{
    char *folders[] = {"tree", "tree/a", "tree/a/b", "tree/c"};
    for (int i = 0; i < 4; i++) {
        mkdir(folders[i], 0700);
        stb_filewritestr(stb_sprintf("%s/file.txt", folders[i]), "text");
    }
    char **files = stb_readdir_recursive("tree", "*.txt");
    printf("%d files\n", stb_arr_len(files));
    stb_readdir_free(files);
    /* Nested names trip an assertion in the original. */
    char *names[] = {"tree/one", "tree/two", "tree/three"};
    stb_dirtree2 *tree = stb_dirtree2_from_files_relative("tree", names, 3);
    printf("%d\n", stb_arr_len(tree->files));
}

int main(void)
{
    allocate();
    collect();
    match();
    compress();
    list_folders();
    return 0;
}
