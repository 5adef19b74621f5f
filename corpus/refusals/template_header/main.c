/* One header is included twice, with other macros each time.
 *
 * refused: included several times
 * remains: fold_whole fold_real
 */
#include <stdio.h>
#include <stdlib.h>

#define NAME fold_whole
#define TYPE long
#include "fold.h"

#define NAME fold_real
#define TYPE double
#include "fold.h"

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%ld %f\n", fold_whole(depth), fold_real(depth));
    return 0;
}
