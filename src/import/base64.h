#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes `size` bytes, from just as many characters as they take. False if one is not base64. */
bool base64_decode(const char *text, uint8_t *bytes, size_t size);
