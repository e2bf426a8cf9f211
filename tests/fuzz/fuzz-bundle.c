/* Reads each input as the parts of a 3MF package, so that changes get past ZIP's checksums. */

#include <stdlib.h>

#include "fuzz/harness.h"
#include "support/zipped.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	uint8_t *zipped = zip_bundle(data, size, &size);

	fuzz_import(fuzz_save("input.3mf", zipped, size));
	free(zipped);
	return 0;
}
