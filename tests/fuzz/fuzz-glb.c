/* Reads each input as a GLB, and again with its lengths mended, so that its JSON may grow. */
#include <endian.h>
#include <string.h>

#include "base/alloc.h"
#include "fuzz/harness.h"

#define JSON_START 20

static void put_length(uint8_t *at, size_t length)
{
	uint32_t little = htole32((uint32_t)length);

	memcpy(at, &little, sizeof(little));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const uint8_t *marker = size > 0 ? memmem(data, size, "BIN", sizeof("BIN")) : NULL;

	fuzz_import(fuzz_save("input.glb", data, size));
	if (!marker || marker - data < JSON_START + 4)
		return 0;

	size_t second_chunk = (size_t)(marker - data) - 4;
	uint8_t *mended = alloc_copy(data, size, 1);

	put_length(mended + 8, size);
	put_length(mended + 12, second_chunk - JSON_START);
	put_length(mended + second_chunk, size - second_chunk - 8);
	if (memcmp(mended, data, size) != 0)
		fuzz_import(fuzz_save("input.glb", mended, size));
	free(mended);
	return 0;
}
