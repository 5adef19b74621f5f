/* With no header included, the file may use the C library's names for its own things.
 *
 * deep: 50000
 */
int printf(const char *, ...);

typedef int FILE;

enum { EOF, BUFSIZ, RAND_MAX };

static unsigned div = 3, stdin = 4, system = 5;

static unsigned rand(unsigned seed)
{
    return seed * 1103515245 + 12345;
}

static unsigned walk(FILE n)
{
    if (n == EOF)
        return div + stdin + system + RAND_MAX;
    return rand(walk(n - BUFSIZ)) ^ n;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%u\n", walk(argc > 1 ? 50000 : 10));
    return 0;
}
