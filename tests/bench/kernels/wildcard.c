/* Matches a pattern with stars by backtracking.
 *
 * small: 6
 * large: 110
 */
#include "../kernel.h"

#include <string.h>

bool matches(const char *pattern, const char *text)
{
    if (*pattern == '\0')
        return *text == '\0';
    if (*pattern == '*')
        return matches(pattern + 1, text) || (*text != '\0' && matches(pattern, text + 1));
    return *text != '\0' && (*pattern == '?' || *pattern == *text) &&
           matches(pattern + 1, text + 1);
}

void *prepare(int size)
{
    return memset(allocate(size + 1, 1), 'a', size);
}

unsigned long run(void *input, int size)
{
    return matches("*a*?*a*b", input) + 2 * matches("a*a", input) + size;
}
