/* Numbers and ranges that change by a factor, and some that do not quite. */
#include <stddef.h>
#include <stdio.h>

void merge(int *items, size_t low, size_t middle, size_t high);
int partition(int *items, int low, int high);
struct heap { int *items; size_t size; };

/* expect: logarithmic shape=tail "from `low` to `high`" */
int search(const int *items, int low, int high, int key) {
    if (low > high) return -1;
    int middle = low + (high - low) / 2;
    if (items[middle] == key) return middle;
    return items[middle] < key ? search(items, middle + 1, high, key) : search(items, low, middle - 1, key);
}

/* expect: logarithmic shape=tree */
void merge_sort(int *items, int low, int high) {
    if (low >= high) return;
    int middle = (low + high) / 2;
    merge_sort(items, low, middle);
    merge_sort(items, middle + 1, high);
}

/* expect: logarithmic */
void half_open(int *items, size_t low, size_t high) {
    if (high - low < 2) return;
    size_t middle = low + ((high - low) >> 1);
    half_open(items, low, middle);
    half_open(items, middle, high);
    merge(items, low, middle, high);
}

/* expect: logarithmic "`count` shrinks" */
void by_count(int *items, size_t count) {
    if (count <= 1) return;
    size_t half = count / 2;
    by_count(items, half);
    by_count(items + half, count - half);
}

/* expect: logarithmic */
const int *by_pointers(const int *begin, const int *end, int key) {
    if (begin >= end) return begin;
    const int *middle = begin + (end - begin) / 2;
    return *middle < key ? by_pointers(middle + 1, end, key) : by_pointers(begin, middle, key);
}

/* expect: logarithmic */
void segment_tree(int *tree, int at, int left, int right) {
    if (left == right) return;
    int middle = (left + right) / 2;
    segment_tree(tree, 2 * at, left, middle);
    segment_tree(tree, 2 * at + 1, middle + 1, right);
}

/* expect: logarithmic "Euclid" */
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

/* expect: logarithmic */
unsigned ordered_gcd(unsigned a, unsigned b) { if (a < b) return ordered_gcd(b, a); return b ? ordered_gcd(b, a % b) : a; }

/* expect: logarithmic */
void digits(unsigned n) { if (n >= 10) digits(n / 10); putchar('0' + n % 10); }

/* expect: logarithmic */
void signed_digits(long n) {
    if (n < 0) { putchar('-'); signed_digits(-n); return; }
    if (n / 10) signed_digits(n / 10);
    putchar('0' + n % 10);
}

/* expect: logarithmic */
int digit_sum(int n) { return n ? n % 10 + digit_sum(n / 10) : 0; }

/* expect: logarithmic */
int bits(unsigned n) { return n ? (n & 1) + bits(n >> 1) : 0; }

/* expect: logarithmic */
double power(double x, unsigned n) { if (n == 0) return 1; return n % 2 ? x * power(x, n - 1) : power(x * x, n / 2); }

/* expect: logarithmic "grows" */
void sift_down(int *items, int n, int i) {
    int largest = i, left = 2 * i + 1, right = 2 * i + 2;
    if (left < n && items[left] > items[largest]) largest = left;
    if (right < n && items[right] > items[largest]) largest = right;
    if (largest != i) sift_down(items, n, largest);
}

/* expect: logarithmic */
void visit_heap(const struct heap *heap, size_t i) { if (i >= heap->size) return; visit_heap(heap, 2 * i + 1); visit_heap(heap, 2 * i + 2); }

/* expect: logarithmic */
void sift_up(int *items, int i) { if (i == 0) return; int parent = (i - 1) / 2; if (items[parent] < items[i]) sift_up(items, parent); }

/* expect: unbounded */
void quicksort(int *items, int low, int high) {
    if (low >= high) return;
    int pivot = partition(items, low, high);
    quicksort(items, low, pivot - 1);
    quicksort(items, pivot + 1, high);
}

/* expect: unbounded */
int misses_zero(unsigned n) { return n == 1 ? 0 : 1 + misses_zero(n / 2); }

/* expect: unbounded */
int never_below_zero(int n) { return n < 0 ? 0 : 1 + never_below_zero(n / 2); }

/* expect: unbounded */
int rounds_up(unsigned n) { return n == 0 ? 0 : 1 + rounds_up((n + 1) / 2); }

/* expect: unbounded */
int shifts_negative(int n) { return n ? 1 + shifts_negative(n >> 1) : 0; }

/* expect: unbounded */
int sticks(const int *items, int low, int high, int key) {
    if (low >= high) return low;
    int middle = low + (high - low) / 2;
    return items[middle] < key ? sticks(items, middle, high, key) : sticks(items, low, middle, key);
}

/* expect: unbounded */
int below_first(const int *items, size_t low, size_t high, int key) {
    if (low > high) return -1;
    size_t middle = low + (high - low) / 2;
    return items[middle] < key ? below_first(items, middle + 1, high, key) : below_first(items, low, middle - 1, key);
}

/* expect: unbounded */
int one_half_only(unsigned n) { return n < 2 ? 1 : one_half_only(n / 2) + one_half_only(n - 1); }

/* expect: unbounded */
int subtracting_gcd(int a, int b) { return a == b ? a : a > b ? subtracting_gcd(a - b, b) : subtracting_gcd(a, b - a); }

/* expect: unbounded */
int unswapped_gcd(int a, int b) { return a == 0 ? b : unswapped_gcd(a % b, b); }

/* expect: unbounded */
int any_base(unsigned n, unsigned base) { return n ? 1 + any_base(n / base, base) : 0; }

/* expect: unbounded */
void doubles_zero(unsigned i, unsigned n) { if (i < n) doubles_zero(2 * i, n); }

/* expect: unbounded */
void outruns(unsigned i, unsigned n) { if (i < n) outruns(2 * i + 1, 2 * n + 1); }

/* expect: unbounded */
int other_number(int n, int m) { return m == 0 ? n : other_number(n / 2, m - 1); }

/* expect: unbounded */
int real_halves(double x) { return x > 1 ? 1 + real_halves(x / 2) : 0; }

/* expect: unbounded */
int ends_cross(unsigned a, unsigned b) { return b - a <= 0 ? 0 : ends_cross(b - (b - a) / 2 + 1, b); }

/* expect: unbounded */
int upper_half(int left, int right) { return left == right ? left : upper_half((left + right) / 2, right); }
