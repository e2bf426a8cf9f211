/* glTF's views that meshoptimizer has compressed. */
#include <meshoptimizer.h>

#include "import/gltf/gltf.h"
#include "import/primitives.h"

#define MESHOPT_FUNCTIONS(X)           \
	X(meshopt_decodeVertexBuffer)  \
	X(meshopt_decodeIndexBuffer)   \
	X(meshopt_decodeIndexSequence) \
	X(meshopt_decodeFilterOct)     \
	X(meshopt_decodeFilterQuat)    \
	X(meshopt_decodeFilterExp)
LIBRARY(meshopt, MESHOPT_FUNCTIONS, SONAME_MESHOPT, "libmeshoptimizer2d");

#define MESHOPT_MAX_STRIDE 256

enum meshopt_mode {
	MODE_ATTRIBUTES,
	MODE_TRIANGLES,
	MODE_INDICES,
};

enum meshopt_filter {
	UNFILTERED,
	OCTAHEDRAL,
	QUATERNION,
	EXPONENTIAL,
};

struct meshopt_layout {
	enum meshopt_mode mode;
	enum meshopt_filter filter;
	size_t count, stride;
};

/* The library only asserts these. */
static bool is_decodable(const struct meshopt_layout *layout)
{
	size_t stride = layout->stride;

	if (layout->mode != MODE_ATTRIBUTES)
		return (stride == 2 || stride == 4) && layout->filter == UNFILTERED &&
		       (layout->mode == MODE_INDICES || layout->count % 3 == 0);
	return stride > 0 && stride % 4 == 0 && (layout->filter != OCTAHEDRAL || stride <= 8) &&
	       (layout->filter != QUATERNION || stride == 8);
}

static bool read_layout(struct json *json, const cJSON *extension, struct meshopt_layout *layout)
{
	static const char *const modes[] = { "ATTRIBUTES", "TRIANGLES", "INDICES", NULL };
	static const char *const filters[] = { "NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
					       NULL };
	uint64_t count = json_count(json, extension, "count", JSON_REQUIRED);
	uint64_t stride = json_count(json, extension, "byteStride", JSON_REQUIRED);

	*layout = (struct meshopt_layout){
		(enum meshopt_mode)json_choice(json, extension, "mode", modes, JSON_REQUIRED),
		(enum meshopt_filter)json_choice(json, extension, "filter", filters, UNFILTERED),
		(size_t)count,
		(size_t)stride,
	};
	if (count > MESH_MAX_COUNT)
		return JSON_FAIL(json, extension, TOO_MANY("elements"));
	if (stride > MESHOPT_MAX_STRIDE || !is_decodable(layout))
		return JSON_FAIL(json, extension,
				 "\"byteStride\" and \"count\" do not suit the mode and filter");
	return !json->failed;
}

static bool unpack(const struct meshopt_layout *layout, const struct gltf_bytes *packed,
		   uint8_t *bytes)
{
	__typeof__(meshopt_decodeVertexBuffer) *const decoders[] = {
		[MODE_ATTRIBUTES] = meshopt.meshopt_decodeVertexBuffer,
		[MODE_TRIANGLES] = meshopt.meshopt_decodeIndexBuffer,
		[MODE_INDICES] = meshopt.meshopt_decodeIndexSequence,
	};
	__typeof__(meshopt_decodeFilterOct) *const filters[] = {
		[OCTAHEDRAL] = meshopt.meshopt_decodeFilterOct,
		[QUATERNION] = meshopt.meshopt_decodeFilterQuat,
		[EXPONENTIAL] = meshopt.meshopt_decodeFilterExp,
	};

	if (decoders[layout->mode](bytes, layout->count, layout->stride, packed->start,
				   packed->size) != 0)
		return false;
	if (filters[layout->filter])
		filters[layout->filter](bytes, layout->count, layout->stride);
	return true;
}

bool gltf_decode_meshopt(struct gltf *gltf, const cJSON *extension, struct gltf_bytes *view)
{
	struct meshopt_layout layout;
	struct gltf_bytes packed;

	if (!read_layout(&gltf->json, extension, &layout) ||
	    !gltf_slice(gltf, extension, &packed) || !gltf_fetch(gltf, &packed) ||
	    !gltf_need(gltf, &meshopt_library, extension))
		return false;

	uint8_t *bytes = gltf_scratch(gltf, extension, layout.count, layout.stride);

	*view = (struct gltf_bytes){ bytes, .size = layout.count * layout.stride };
	return bytes && (unpack(&layout, &packed, bytes) ||
			 GLTF_FAIL(gltf, extension, "the compressed data is damaged"));
}
