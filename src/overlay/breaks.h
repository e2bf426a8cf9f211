/* Where a line of text may end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* After a space or hyphen, and around Chinese and Japanese, but not before their punctuation. */
bool may_break_between(uint32_t before, uint32_t after);
