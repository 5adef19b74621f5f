static int helper(int n) { return n; }
/* expect: none */
int first(int n) { return helper(n); }
