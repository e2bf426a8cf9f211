/* glTF's accessors: typed arrays within views. */
#include <inttypes.h>

#include "import/bulk.h"
#include "import/gltf/gltf.h"
#include "import/primitives.h"

#define BATCH_SIZE 256
#define HOST_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

static size_t element_size(const struct gltf_accessor *accessor)
{
	return accessor->width * scalar_size(accessor->scalars.type);
}

/* Finds the accessor's elements by the object's "bufferView" and "byteOffset". */
static bool locate(struct gltf *gltf, const cJSON *object, struct gltf_accessor *accessor)
{
	uint64_t offset = json_count(&gltf->json, object, "byteOffset", 0);
	struct gltf_bytes *view = gltf_view(gltf, object);
	size_t size = element_size(accessor), count = accessor->count;

	if (!view)
		return false;

	size_t stride = view->stride > 0 ? view->stride : size;

	if (stride < size)
		return GLTF_FAIL(gltf, object,
				 "its elements are larger than the view's \"byteStride\"");
	if (offset + (count > 0 ? (uint64_t)(count - 1) * stride + size : 0) > view->size)
		return GLTF_FAIL(gltf, object, "%zu elements do not fit in a view of %zu bytes",
				 count, view->size);
	accessor->view = view;
	accessor->offset = (size_t)offset;
	accessor->scalars.stride = stride;
	return true;
}

static bool fetch(struct gltf *gltf, struct gltf_accessor *accessor)
{
	if (accessor->scalars.bytes)
		return true;
	if (!gltf_fetch(gltf, accessor->view))
		return false;
	accessor->scalars.bytes = accessor->view->start + accessor->offset;
	return true;
}

static bool read_component_type(struct gltf *gltf, const cJSON *object, enum scalar_type *type)
{
	static const uint64_t codes[] = {
		[SCALAR_INT8] = 5120,	 [SCALAR_UINT8] = 5121, [SCALAR_INT16] = 5122,
		[SCALAR_UINT16] = 5123,	 [SCALAR_INT32] = 5124, [SCALAR_UINT32] = 5125,
		[SCALAR_FLOAT32] = 5126,
	};
	uint64_t code = json_count(&gltf->json, object, "componentType", JSON_REQUIRED);

	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		if (codes[i] == code) {
			*type = (enum scalar_type)i;
			return true;
		}
	}
	return GLTF_FAIL(gltf, object, "\"componentType\" %" PRIu64 " is unknown", code);
}

static bool read_width(struct gltf *gltf, const cJSON *object, size_t *width)
{
	static const char *const types[] = { "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL };
	static const size_t widths[] = { 1, 2, 3, 4, 16 };

	*width = widths[json_choice(&gltf->json, object, "type", types, JSON_REQUIRED)];
	return !gltf->json.failed;
}

/* Gives the accessor a packed copy of its elements, which are zero if it had none. */
static uint8_t *make_dense(struct gltf *gltf, const cJSON *object, struct gltf_accessor *accessor)
{
	struct scalars *scalars = &accessor->scalars;
	size_t size = element_size(accessor);
	uint8_t *bytes = gltf_scratch(gltf, object, accessor->count, size);

	if (!bytes || (accessor->view && !fetch(gltf, accessor)))
		return NULL;
	for (size_t i = 0; accessor->view && i < accessor->count; i++)
		memcpy(bytes + i * size, scalars->bytes + i * scalars->stride, size);
	scalars->bytes = bytes;
	scalars->stride = size;
	return bytes;
}

static bool apply_sparse(struct gltf *gltf, const cJSON *sparse,
			 const struct gltf_accessor *accessor, uint8_t *bytes)
{
	uint64_t changes = json_count(&gltf->json, sparse, "count", JSON_REQUIRED);
	const cJSON *index_object = json_object(&gltf->json, sparse, "indices");
	const cJSON *value_object = json_object(&gltf->json, sparse, "values");
	struct gltf_accessor indices = { .count = (size_t)changes, .width = 1 };
	struct gltf_accessor values = { .scalars.type = accessor->scalars.type,
					.count = indices.count,
					.width = accessor->width };
	size_t size = element_size(accessor);

	if (!index_object || !value_object || changes > accessor->count)
		return GLTF_FAIL(
			gltf, sparse,
			"expected \"indices\", \"values\" and a \"count\" within the accessor's");
	if (!read_component_type(gltf, index_object, &indices.scalars.type) ||
	    !locate(gltf, index_object, &indices) || !locate(gltf, value_object, &values) ||
	    !fetch(gltf, &indices) || !fetch(gltf, &values))
		return false;
	for (size_t i = 0; i < changes; i++) {
		double index = scalar_read(indices.scalars.bytes + i * indices.scalars.stride,
					   indices.scalars.type, false);

		if (!(index >= 0 && index < (double)accessor->count))
			return GLTF_FAIL(gltf, index_object,
					 "index %.0f is out of range: there are %zu elements",
					 index, accessor->count);
		memcpy(bytes + (size_t)index * size,
		       values.scalars.bytes + i * values.scalars.stride, size);
	}
	return true;
}

static bool read_accessor(struct gltf *gltf, const cJSON *object, struct gltf_accessor *accessor)
{
	uint64_t count = json_count(&gltf->json, object, "count", JSON_REQUIRED);
	const cJSON *sparse = json_object(&gltf->json, object, "sparse");
	bool has_view = json_member(object, "bufferView");

	*accessor = (struct gltf_accessor){ .count = (size_t)count, .unit = 1 };
	if (!read_component_type(gltf, object, &accessor->scalars.type) ||
	    !read_width(gltf, object, &accessor->width))
		return false;
	if (count > MESH_MAX_COUNT)
		return GLTF_FAIL(gltf, object, TOO_MANY("elements"));
	if (cJSON_IsTrue(json_member(object, "normalized")))
		accessor->unit = scalar_unit(accessor->scalars.type);
	if (has_view && !locate(gltf, object, accessor))
		return false;
	if (has_view && !sparse)
		return true;

	uint8_t *bytes = make_dense(gltf, object, accessor);

	return bytes && (!sparse || apply_sparse(gltf, sparse, accessor, bytes));
}

struct gltf_accessor *gltf_accessor(struct gltf *gltf, const cJSON *index, size_t least,
				    size_t most)
{
	struct gltf_item *item = gltf_item(gltf, GLTF_ACCESSORS, index);

	if (!item ||
	    (item->state != GLTF_READ && !read_accessor(gltf, item->json, &item->accessor)))
		return NULL;
	item->state = GLTF_READ;
	if (item->accessor.width < least || item->accessor.width > most)
		(void)GLTF_FAIL(gltf, index, "the accessor's elements have %zu numbers, not %zu",
				item->accessor.width, least);
	return gltf->json.failed ? NULL : &item->accessor;
}

static bool is_packed(const struct gltf_accessor *accessor, enum scalar_type type, size_t width)
{
	return HOST_LITTLE_ENDIAN && accessor->scalars.type == type &&
	       accessor->scalars.stride == width * scalar_size(type);
}

/* What is already in the form that is wanted goes from the file straight to its place. */
static bool copy_packed(struct gltf *gltf, const struct gltf_accessor *accessor, size_t count,
			void *to)
{
	size_t size = count * accessor->scalars.stride;

	if (!accessor->scalars.bytes)
		return gltf_copy(gltf, accessor->view, accessor->offset, size, to);
	memcpy(to, accessor->scalars.bytes, size);
	return true;
}

/* Up to a batch of elements. */
static void convert(const struct gltf_accessor *accessor, size_t first, size_t count, size_t width,
		    float *to)
{
	struct scalars from = accessor->scalars;
	double values[BATCH_SIZE], least = accessor->unit == 1 ? -INFINITY : -1;

	from.bytes += first * from.stride;
	for (size_t column = 0; column < width; column++, from.bytes += scalar_size(from.type)) {
		scalars_read(from, count, values, 1);
		for (size_t i = 0; i < count; i++)
			to[i * width + column] = (float)MAX(least, values[i] / accessor->unit);
	}
}

bool gltf_read_floats(struct gltf *gltf, struct gltf_accessor *accessor, struct gltf_picks picks,
		      size_t width, void *floats)
{
	bool are_floats = HOST_LITTLE_ENDIAN && accessor->scalars.type == SCALAR_FLOAT32;
	size_t step = picks.selection || are_floats ? 1 : BATCH_SIZE;
	float *to = floats;

	if (!picks.selection && is_packed(accessor, SCALAR_FLOAT32, width))
		return copy_packed(gltf, accessor, picks.count, floats);
	if (!fetch(gltf, accessor))
		return false;
	for (size_t i = 0; i < picks.count; i += step) {
		size_t source = picks.selection ? picks.selection->vertices.items[i].source : i;
		const uint8_t *element =
			accessor->scalars.bytes + source * accessor->scalars.stride;

		if (are_floats)
			memcpy(to + i * width, element, width * sizeof(float));
		else
			convert(accessor, source, MIN(step, picks.count - i), width,
				to + i * width);
	}
	return true;
}

void *gltf_finite_floats(struct gltf *gltf, struct gltf_accessor *accessor, struct gltf_picks picks,
			 size_t width)
{
	if (!accessor || gltf->json.failed ||
	    !gltf_spend(gltf, NULL, (uint64_t)picks.count * width * sizeof(float)))
		return NULL;

	float *floats = bulk_alloc(picks.count, width * sizeof(float));

	if (!gltf_read_floats(gltf, accessor, picks, width, floats)) {
		free(floats);
		return NULL;
	}
	for (size_t i = 0; i < picks.count * width; i++)
		floats[i] = isfinite(floats[i]) ? floats[i] : 0;
	return floats;
}

bool gltf_read_integers(struct gltf *gltf, struct gltf_accessor *accessor, uint32_t *integers)
{
	if (is_packed(accessor, SCALAR_UINT32, 1))
		return copy_packed(gltf, accessor, accessor->count, integers);
	if (!fetch(gltf, accessor))
		return false;
	scalars_read_indices(accessor->scalars, accessor->count, integers);
	return true;
}
