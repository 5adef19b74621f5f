/* What an instrumented program calls. It is put before the user's first line, so it includes
 * nothing, and it is written in the GNU dialect of C89, so it compiles under any -std. */
#ifndef URX_PROBES_H
#define URX_PROBES_H

enum urx_kind {
    URX_OPAQUE,
    URX_BOOL,
    URX_CHARACTER,
    URX_SIGNED,
    URX_UNSIGNED,
    URX_FLOATING,
    URX_POINTER,
    URX_ARRAY,
    URX_RECORD
};

/* Types are known by their index in `urx_types`. Type 0 is opaque. */
struct urx_type {
    enum urx_kind kind;
    unsigned long size;
    int target, first_member, member_count;
};

/* A field, whose `value` is its offset in bits, or an enumerator. */
struct urx_member {
    const char *name;
    long long value;
    int type, bit_width;
};

extern const struct urx_type urx_types[];
extern const struct urx_member urx_members[];

/* Cleared when the trace is full. From then on, calls are only counted. */
extern int urx_is_tracing;

enum urx_role {
    URX_PARAMETER,
    URX_LOCAL,
    URX_SHARED, /* a global, or a variable of the rewrite's loop */
    URX_RESULT, /* where a heap frame's result is put */
    URX_OBJECT  /* lasts for the whole run, and is shown only through pointers to it */
};

/* Names a variable for the next event. Its memory is read again at later ones. */
void *urx_see(enum urx_role role, const char *name, int type, const volatile void *address,
              int may_be_unset);

/* Fills a variable that has no value yet with a pattern, so that it is not shown as a number. */
void urx_unset(const volatile void *address, unsigned long size);

/* `native` is the address of the native frame, by which frames that a longjmp left are noticed. */
#define URX_NATIVE __builtin_frame_address(0)
void urx_line(void *native, int line);
int urx_enter(void *native, int function, int line);
void urx_returning(int type, const volatile void *value);
void urx_leave(const int *unused);

/* Evaluated with the callee of a recursive call. A wrapper around the whole call would change the
 * order in which gcc evaluates the expression that holds it. */
void urx_site(int site);

void urx_loop_begin(void *native);
void urx_push(void *native, int function, int line, unsigned long size);
void urx_pop(int line);

/* The only probe of the build that is measured. It adds nothing to the caller's frame. */
void urx_level(void *native);

void urx_result(int type, const volatile void *value);

#endif
