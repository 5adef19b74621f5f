int first(int n);
/* expect: none */
static int helper(int n) { return first(n); }
int second(int n) { return helper(n); }
