/* What a recorded program and unrecurse share: one file, mapped by both, so that whatever was
 * recorded is there however the program ends. The layout is the same in 32-bit programs.
 *
 * The trace is text, one entry a line, with tabs between its fields. A turn is a call or a return.
 *
 *     c LINE FUNCTION SITE ARGUMENT...    a call begins
 *     l LINE                              a statement is about to run
 *     u SITE                              the caller goes on after that call site, or -1
 *     r LINE [VALUE]                      the innermost call returns; LINE 0 if it is not known
 *     x                                   a longjmp has left the innermost call
 *     v DEPTH NAME VALUE...               a frame's variables, or at depth 0 the shared ones
 *     o BYTES                             how much has been printed
 *
 * The first five are events. The last two describe the event before them. */
#ifndef URX_RECORD_H
#define URX_RECORD_H

#include <stdint.h>

#define URX_RECORD_VARIABLE "UNRECURSE_RECORD"

enum { URX_PROFILE_SIZE = 1024, URX_TEXT_SIZE = 2048, URX_TRACE_SIZE = 24 << 20 };

struct urx_record {
    /* Set by unrecurse. */
    uint64_t max_events, max_turns;
    uint64_t stop_depth;     /* where the untraced program overflowed its stack, or 0 */
    uint64_t stops_when_cut; /* the program is known to run past the time limit */

    uint64_t calls, turns, depth, max_depth;
    uint64_t events, traced_turns, trace_length;
    uint64_t level_bytes;
    uint64_t is_cut, has_overflowed, has_met_end_of_input, has_other_threads;
    /* The greatest depth in each stretch of 2^profile_shift turns. */
    uint64_t profile_shift, profile[URX_PROFILE_SIZE];
    char result[URX_TEXT_SIZE];
    char trace[URX_TRACE_SIZE];
};

#endif
