/* Makes ZIP files from a bundle, in which each part is ZIPPED_PART(name) and then its bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define ZIPPED_MARK "\n@@"
#define ZIPPED_PART(name) ZIPPED_MARK name "\n"

/* The caller frees the result. */
uint8_t *zip_bundle(const uint8_t *bundle, size_t size, size_t *zipped_size);
