/* Matches with gnulib's regex. With an argument, the one pattern is that many brackets
 * deep. */
#include "config.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void try_pattern(const char *pattern, int flags)
{
    static const char *const texts[] = {"a",         "abcabc",          "xaaaby",
                                        "abab-abab", "foo@example.org", ""};
    regex_t regex;
    regmatch_t groups[4] = {{0, 0}};
    int status = regcomp(&regex, pattern, REG_EXTENDED | flags);
    printf("%.30s: %d\n", pattern, status);
    if (status != 0)
        return;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        printf("  %d", regexec(&regex, texts[i], 4, groups, 0));
        for (int j = 0; j < 4; j++)
            printf(" %ld-%ld", (long)groups[j].rm_so, (long)groups[j].rm_eo);
        putchar('\n');
    }
    regfree(&regex);
}

int main(int argc, char **argv)
{
    static const char *const patterns[] = {"(a|b|c)*",
                                           "^(abc)\\1$",
                                           "((a*)*b|x)+y?",
                                           "((ab){1,3})-\\1",
                                           "\\<([a-z]+)@(([a-z]+\\.)+[a-z]{2,})\\>",
                                           "(^|b)(a|$)",
                                           "(a*)(\\b|b)*\\1",
                                           "(()|a)+\\2b",
                                           "(a(b(c",
                                           "a{2,1}",
                                           "[[:alpha:]]+|[[:nope:]]"};

    if (argc > 1) {
        size_t depth = strtoul(argv[1], NULL, 10);
        char *pattern = calloc(2 * depth + 2, 1);
        memset(pattern, '(', depth);
        pattern[depth] = 'a';
        memset(pattern + depth + 1, ')', depth);
        try_pattern(pattern, REG_NOSUB);
        free(pattern);
        return 0;
    }
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        try_pattern(patterns[i], 0);
        try_pattern(patterns[i], REG_ICASE | REG_NEWLINE);
    }
    return 0;
}
