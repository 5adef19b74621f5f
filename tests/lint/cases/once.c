/* Calls that can happen only once, and calls that only seem so. */
#include <stdbool.h>
#include <stddef.h>

int attempt(void);
struct logger { bool is_busy; };
enum mode { AUTOMATIC, TEXT, BINARY };

/* expect: bounded limit=1 */
int with_flag(bool retried) { return attempt() < 0 && !retried ? with_flag(true) : 0; }

/* expect: bounded limit=1 */
int with_permission(int may_retry) { if (attempt() < 0 && may_retry) return with_permission(0); return 0; }

/* expect: bounded limit=1 */
int magnitude(int n) { if (n < 0) return magnitude(-n); return n; }

/* expect: bounded limit=1 */
int distance(int a, int b) { if (a < b) return distance(b, a); return a - b; }

/* expect: bounded limit=1 */
int with_default(const char *name) { if (name == NULL) return with_default("nobody"); return *name; }

/* expect: bounded */
int open_as(enum mode mode) {
    switch (mode) {
    case AUTOMATIC: return open_as(attempt() ? TEXT : BINARY);
    default: return mode;
    }
}

static void flush(struct logger *log);
/* expect: bounded */
void log_line(struct logger *log) { if (log->is_busy) return; log->is_busy = true; flush(log); log->is_busy = false; }
static void flush(struct logger *log) { if (attempt() < 0) log_line(log); }

/* expect: bounded */
void initialize(void) { static int is_done; if (is_done) return; is_done = 1; initialize(); }

static int reconnect(int is_second);
/* expect: bounded */
int send_all(int is_second) { return attempt() < 0 && !is_second ? reconnect(1) : 0; }
static int reconnect(int is_second) { attempt(); return send_all(is_second); }

/* expect: unbounded */
int flag_not_set(bool retried) { return attempt() < 0 && !retried ? flag_not_set(false) : 0; }

/* expect: unbounded */
int flag_ignored(bool retried) { return attempt() < 0 || !retried ? flag_ignored(true) : 0; }

/* expect: unbounded */
int flag_toggled(bool phase) { if (attempt()) return 0; return phase ? flag_toggled(false) : flag_toggled(true); }

/* expect: unbounded */
int negated_zero(int n) { if (n <= 0) return negated_zero(-n); return n; }

/* expect: unbounded */
int swapped_equals(int a, int b) { if (a <= b) return swapped_equals(b, a); return a - b; }

/* expect: unbounded */
int wraps_back(unsigned n) { if (n == 0) return wraps_back(n - 1); return n > 5 ? wraps_back(0) : 1; }

/* expect: unbounded */
int wrapped_test(unsigned n) { return n - 1 > 5 ? wrapped_test(0) : 1; }

const char *lookup(void);
/* expect: unbounded */
int default_may_be_null(const char *name) { return name ? *name : default_may_be_null(lookup()); }

/* expect: unbounded */
void set_too_late(void) { static int is_set; if (is_set) return; set_too_late(); is_set = 1; }

static void unlock(struct logger *log) { log->is_busy = false; }
/* expect: unbounded */
void cleared_early(struct logger *log) { if (log->is_busy) return; log->is_busy = true; unlock(log); cleared_early(log); }

/* expect: unbounded */
int turns_negative(unsigned n) { int m = n; return m < 0 ? turns_negative(n) : 0; }

/* expect: bounded limit=1 */
int bit_set(unsigned flags) { return attempt() < 0 && !(flags & 4) ? bit_set(flags | 4) : 0; }

/* expect: bounded limit=1 */
int bit_cleared(unsigned flags) { if (flags & 1) { flags &= ~1u; return bit_cleared(flags); } return 0; }

/* expect: unbounded */
int other_bit_set(unsigned flags) { return attempt() < 0 && !(flags & 4) ? other_bit_set(flags | 2) : 0; }

/* expect: unbounded */
int one_of_two_cleared(unsigned flags) { return flags & 6 ? one_of_two_cleared(flags & ~2u) : 0; }
