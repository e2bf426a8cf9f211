/* Radiance panoramas. */
#include <string.h>

#include "fuzz/harness.h"
#include "import/radiance.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *path = fuzz_save("fuzzed.hdr", data, size);
	struct error error = { 0 };
	struct environment *environment = radiance_load(path, &error);

	fuzz_require(environment || strstr(error.message, path), "an error names the file");
	for (int i = 0; environment && i < environment->diffuse.size * environment->diffuse.size;
	     i++) {
		struct vec3f light = environment->diffuse.texels[i];

		fuzz_require(isfinite(light.x + light.y + light.z), "light is finite");
	}
	environment_destroy(environment);
	return 0;
}
