/* What fuzz targets share. mk/fuzz.mk says how they are built and seeded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each target defines this, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the run as a finding, unless the promise holds. */
void fuzz_require(bool holds, const char *promise);
/* Writes a file in a scratch folder, which lasts as long as the process, and returns its path. */
const char *fuzz_save(const char *name, const void *data, size_t size);
/* Requires sound meshes, or else a message that names a file in the scratch folder. */
void fuzz_import(const char *path);
