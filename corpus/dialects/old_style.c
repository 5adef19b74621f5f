/* Old-style definitions, with promoted parameters and an implicit int.
 *
 * std: c89
 * flags: -Wno-deprecated-non-prototype -Wno-implicit-int -Wno-missing-parameter-type -Wno-unknown-warning-option
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static double halve();

static unsigned walk(n, letter, ratio)
    char letter;
    float ratio;
{
    if (n == 0)
        return letter;
    return walk(n - 1, letter + 257 - n % 2 * 2, ratio + 0.1) * 3 + letter + (int)halve(2, ratio);
}

static double halve(times, value)
    int times;
    double value;
{
    return times == 0 ? value : halve(times - 1, value) / 2;
}

int main(argc, argv)
    int argc;
    char **argv;
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10, 'a', 0.5));
    return 0;
}
