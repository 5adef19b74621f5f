static unsigned walk(int n)
{
    return n == 0 ? 2 : walk(n - 1) * 5 ^ n;
}

unsigned other(int n)
{
    return walk(n) + 1;
}
