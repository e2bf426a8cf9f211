/* Radiance panoramas. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/harness.h"
#include "import/radiance.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	/* The poles, both sides of the seam, and the middle. */
	static const struct vec3 directions[] = {
		{ 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { -1e-9, 0, 1 }, { 0, 0, -1 }
	};
	const char *path = fuzz_save("fuzzed.hdr", data, size);
	struct error error = { 0 };
	struct panorama panorama;
	bool loaded = panorama_load(path, &panorama, &error);

	fuzz_require(loaded || strstr(error.message, path), "an error names the file");
	for (size_t i = 0; loaded && i < ARRAY_LENGTH(directions); i++)
		fuzz_require(isfinite(vec3_length(panorama_radiance(&panorama, directions[i]))),
			     "light is finite");
	free(panorama.sums);
	return 0;
}
