#pragma once

#include <stdbool.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/*
 * A copy with '?' for each byte that is not UTF-8 and, unless they are kept, for controls and the
 * two other characters that XML forbids.
 */
char *clean_text(const char *text, bool keep_controls);
