/* Reads each input as a file of the type that $VITRINE_FUZZ_TYPE names, such as "stl". */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char wearer[] = "mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\n"
				     "usemtl a\nf 1/1 2/1 3/1\nusemtl m\nf 1 2 3\n";
	const char *type = getenv("VITRINE_FUZZ_TYPE");
	char name[32];

	fuzz_require(type, "VITRINE_FUZZ_TYPE is set");
	snprintf(name, sizeof(name), "input.%s", type);

	const char *path = fuzz_save(name, data, size);

	if (strcmp(name, "input.mtl") == 0)
		path = fuzz_save("wearer.obj", wearer, strlen(wearer));
	fuzz_import(path);
	return 0;
}
