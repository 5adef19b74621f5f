#include <stdio.h>

int größe(const char *text, int n)
{
    /* </script><img src=x> /*DATA*/
    puts(text);
    return n ? größe(text + 1, n - 1) + 1 : 0;
}
