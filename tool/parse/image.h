/* A parser's result as one block of bytes, to pass between processes and to keep in the cache.
 * Structs are copied as they are, so only the same program can read an image back. */
#ifndef TOOL_PARSE_IMAGE_H
#define TOOL_PARSE_IMAGE_H

#include "tool/parse/parse.h"

/* `for_analysis` leaves out what load.h says that its units lack. The caller frees the result.
 * This spoils the unit's nodes; its sources stay as they are. */
GByteArray *image_write(Parsed parsed, bool for_analysis);

/* Turns `image`, which is aligned as malloc aligns, into the result in place. The unit frees
 * `memory`, in which the image lies. */
Parsed image_read(char *image, void *memory, const Job *job);

#endif
