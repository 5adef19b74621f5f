static TYPE NAME(int n)
{
    TYPE own = (TYPE)n / 3;
    return n == 0 ? 1 : NAME(n - 1) / 2 + own;
}

#undef NAME
#undef TYPE
