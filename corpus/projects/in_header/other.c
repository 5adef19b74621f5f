#include "digest.h"

unsigned twice_digested(int n)
{
    return digest(digest(n) % 100);
}
