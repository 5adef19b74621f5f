/* What gnulib's configure script would find on Debian, as far as its regex needs. */
/* NOLINTBEGIN(bugprone-reserved-identifier): gnulib chose the names. */
#define _GNU_SOURCE 1
#define _GL_CONFIG_H_INCLUDED 1
#define _REGEX_LARGE_OFFSETS 1
#define HAVE_ISBLANK 1
#define HAVE_DECL_ISBLANK 1
#define HAVE___BUILTIN_EXPECT 1
#define _GL_ATTRIBUTE_FALLTHROUGH __attribute__((fallthrough))
/* NOLINTEND(bugprone-reserved-identifier) */

#include <stdbool.h>

/* Other names than the C library's, which the sanitizers intercept. */
#define regcomp gnulib_regcomp
#define regexec gnulib_regexec
#define regfree gnulib_regfree
