/* A glTF file's binary data: buffers, and views of them. */
#include <inttypes.h>

#include "import/gltf/gltf.h"
#include "import/uri.h"

#define MAX_BYTES_READ UINT32_MAX
/* Meshes may take this much memory, and this many times the data read besides. */
#define FREE_ALLOWANCE ((uint64_t)256 << 20)
#define MAX_EXPANSION 64
/* A smooth scan can take less than a byte for each triangle. */
#define MAX_DRACO_EXPANSION 256
#define MAX_STRIDE 252
/* Up to this size, one read of a GLB's data is cheaper than one for each view. */
#define SMALL_CHUNK SOURCE_BLOCK_SIZE

static uint64_t memory_limit(const struct gltf *gltf)
{
	return FREE_ALLOWANCE + MAX_EXPANSION * gltf->bytes_read +
	       (MAX_DRACO_EXPANSION - MAX_EXPANSION) *
		       MIN(gltf->draco_bytes_read, gltf->bytes_read);
}

uint64_t gltf_allowance(const struct gltf *gltf)
{
	return memory_limit(gltf) - MIN(gltf->bytes_made, memory_limit(gltf));
}

bool gltf_spend(struct gltf *gltf, const cJSON *blamed, uint64_t size)
{
	gltf->bytes_made += size;
	if (gltf->bytes_made <= memory_limit(gltf))
		return true;
	gltf->is_doomed = true;
	return GLTF_FAIL(gltf, blamed ? blamed : gltf->json.root,
			 "the data expands to more than %" PRIu64
			 " MiB, the limit for a file of this size",
			 memory_limit(gltf) >> 20);
}

void *gltf_scratch(struct gltf *gltf, const cJSON *blamed, size_t count, size_t size)
{
	if (!gltf_spend(gltf, blamed, (uint64_t)count * size))
		return NULL;

	void *memory = alloc_zeroed(count, size);

	ARRAY_PUSH(&gltf->allocations, memory);
	return memory;
}

bool gltf_copy(struct gltf *gltf, const struct gltf_bytes *bytes, size_t offset, size_t size,
	       void *to)
{
	struct import *import = gltf->import;

	if (bytes->start)
		memcpy(to, bytes->start + offset, size);
	else if (!gltf->json.failed && !source_read(&import->source, bytes->file_offset + offset,
						    to, size, import->error))
		gltf->json.failed = gltf->is_doomed = true;
	return !gltf->json.failed;
}

bool gltf_fetch(struct gltf *gltf, struct gltf_bytes *bytes)
{
	if (bytes->start)
		return true;

	uint8_t *copy = gltf_scratch(gltf, NULL, bytes->size, 1);

	if (!copy || !gltf_copy(gltf, bytes, 0, bytes->size, copy))
		return false;
	bytes->start = copy;
	return true;
}

static bool read_chunk(struct gltf *gltf, struct gltf_item *buffer)
{
	if (buffer->bytes.size > gltf->chunk_size)
		return GLTF_FAIL(gltf, buffer->json,
				 "there is no \"uri\", and the file's binary chunk has %" PRIu64
				 " bytes, not %zu",
				 gltf->chunk_size, buffer->bytes.size);
	buffer->bytes.file_offset = gltf->chunk_offset;
	return buffer->bytes.size > SMALL_CHUNK || gltf_fetch(gltf, &buffer->bytes);
}

static bool read_uri(struct gltf *gltf, const char *uri, struct gltf_item *buffer)
{
	uint8_t *bytes =
		uri_read(uri, &gltf->import->source, buffer->bytes.size, gltf->import->error);

	if (!bytes) {
		json_blame(&gltf->json, buffer->json);
		return false;
	}
	ARRAY_PUSH(&gltf->allocations, bytes);
	buffer->bytes.start = bytes;
	return true;
}

static bool read_buffer(struct gltf *gltf, struct gltf_item *buffer)
{
	uint64_t size = json_count(&gltf->json, buffer->json, "byteLength", JSON_REQUIRED);
	const char *uri = json_string(&gltf->json, buffer->json, "uri");

	if (gltf->json.failed)
		return false;
	if (gltf->bytes_read + size > MAX_BYTES_READ)
		return GLTF_FAIL(gltf, buffer->json,
				 "the data is larger than 4 GiB, which is the limit");
	buffer->bytes.size = (size_t)size;
	if (!(uri ? read_uri(gltf, uri, buffer) : read_chunk(gltf, buffer))) {
		gltf->is_doomed = true;
		return false;
	}
	gltf->bytes_read += size;
	buffer->state = GLTF_READ;
	return true;
}

bool gltf_slice(struct gltf *gltf, const cJSON *object, struct gltf_bytes *bytes)
{
	uint64_t offset = json_count(&gltf->json, object, "byteOffset", 0);
	uint64_t size = json_count(&gltf->json, object, "byteLength", JSON_REQUIRED);
	struct gltf_item *buffer = gltf_required_item(gltf, GLTF_BUFFERS, object, "buffer");

	if (!buffer || (buffer->state != GLTF_READ && !read_buffer(gltf, buffer)))
		return false;
	if (offset + size > buffer->bytes.size)
		return GLTF_FAIL(gltf, object, "it ends at byte %" PRIu64 " of a buffer of %zu",
				 offset + size, buffer->bytes.size);
	*bytes = (struct gltf_bytes){ buffer->bytes.start ? buffer->bytes.start + offset : NULL,
				      buffer->bytes.file_offset + offset, .size = (size_t)size };
	return true;
}

static bool read_view(struct gltf *gltf, struct gltf_item *view)
{
	uint64_t stride = json_count(&gltf->json, view->json, "byteStride", 0);
	const cJSON *meshopt = gltf_extension(gltf, view->json, "EXT_meshopt_compression");

	if (stride > MAX_STRIDE)
		return GLTF_FAIL(gltf, view->json, "\"byteStride\" is more than %d", MAX_STRIDE);
	if (!(meshopt ? gltf_decode_meshopt(gltf, meshopt, &view->bytes)
		      : gltf_slice(gltf, view->json, &view->bytes)))
		return false;
	view->bytes.stride = (size_t)stride;
	view->state = GLTF_READ;
	return true;
}

struct gltf_bytes *gltf_view(struct gltf *gltf, const cJSON *object)
{
	struct gltf_item *view = gltf_required_item(gltf, GLTF_VIEWS, object, "bufferView");

	return view && (view->state == GLTF_READ || read_view(gltf, view)) ? &view->bytes : NULL;
}
