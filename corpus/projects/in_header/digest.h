#ifndef DIGEST_H
#define DIGEST_H

static inline unsigned digest(int n)
{
    return n == 0 ? 1 : digest(n - 1) * 3 ^ n;
}

#endif
