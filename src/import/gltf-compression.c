/* Compressed glTF data: meshopt for views, and Draco for primitives. */
#include <inttypes.h>
#include <meshoptimizer.h>

#include "base/library.h"
#include "base/parallel.h"
#include "import/draco.h"
#include "import/gltf.h"
#include "import/primitives.h"

#define MESHOPT_FUNCTIONS(X)           \
	X(meshopt_decodeVertexBuffer)  \
	X(meshopt_decodeIndexBuffer)   \
	X(meshopt_decodeIndexSequence) \
	X(meshopt_decodeFilterOct)     \
	X(meshopt_decodeFilterQuat)    \
	X(meshopt_decodeFilterExp)
LIBRARY(meshopt, MESHOPT_FUNCTIONS, SONAME_MESHOPT, "libmeshoptimizer2d");

#define DRACO_FUNCTIONS(X)    \
	X(draco_decode)       \
	X(draco_destroy)      \
	X(draco_read_indices) \
	X(draco_describe)     \
	X(draco_read_attribute)
LIBRARY(draco, DRACO_FUNCTIONS, "vitrine-draco.so", NULL);

#define MESHOPT_MAX_STRIDE 256
/* In place of an attribute's id. */
#define DRACO_INDICES UINT64_MAX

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

struct gltf_draco {
	const cJSON *extension;
	const struct gltf_bytes *view;
	struct draco_mesh *mesh;
	struct draco_counts counts;
	char fault[96];
};

struct draco_accessor {
	struct draco_key {
		const struct gltf_draco *decoded;
		uint64_t id, is_normalized;
	} key;
	struct gltf_accessor accessor;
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

static bool need(struct gltf *gltf, struct library *library, const cJSON *blamed)
{
	if (!library_load(library, gltf->import->error))
		json_blame(&gltf->json, blamed);
	return !gltf->json.failed;
}

bool gltf_decode_meshopt(struct gltf *gltf, const cJSON *extension, struct gltf_bytes *view)
{
	struct meshopt_layout layout;
	struct gltf_bytes packed;

	if (!read_layout(&gltf->json, extension, &layout) ||
	    !gltf_slice(gltf, extension, &packed) || !gltf_fetch(gltf, &packed) ||
	    !need(gltf, &meshopt_library, extension))
		return false;

	uint8_t *bytes = gltf_scratch(gltf, extension, layout.count, layout.stride);

	*view = (struct gltf_bytes){ bytes, .size = layout.count * layout.stride };
	return bytes && (unpack(&layout, &packed, bytes) ||
			 GLTF_FAIL(gltf, extension, "the compressed data is damaged"));
}

static const cJSON *draco_extension(struct gltf *gltf, const cJSON *primitive)
{
	return gltf_extension(gltf, primitive, "KHR_draco_mesh_compression");
}

struct draco_jobs {
	ARRAY(struct gltf_draco *) list;
};

static bool add_draco_job(struct gltf *gltf, const cJSON *extension, struct draco_jobs *jobs)
{
	struct gltf_bytes *view = gltf_view(gltf, extension);

	if (!view || !gltf_fetch(gltf, view) || !need(gltf, &draco_library, extension))
		return false;
	if (!view->draco) {
		view->draco = alloc_zeroed(1, sizeof(*view->draco));
		view->draco->extension = extension;
		view->draco->view = view;
		ARRAY_PUSH(&jobs->list, view->draco);
	}
	return true;
}

static void run_draco_jobs(void *context, struct parallel_range range)
{
	struct gltf_draco **jobs = context;

	for (size_t i = range.begin; i < range.end; i++)
		jobs[i]->mesh = draco.draco_decode(jobs[i]->view->start, jobs[i]->view->size,
						   &jobs[i]->counts, jobs[i]->fault,
						   sizeof(jobs[i]->fault));
}

static bool check_draco(struct gltf *gltf, const struct gltf_draco *decoded)
{
	struct draco_counts counts = decoded->counts;

	if (!decoded->mesh)
		return GLTF_FAIL(gltf, decoded->extension, "the compressed data is damaged: %s",
				 decoded->fault);
	if (MAX(counts.points, 3 * counts.triangles) > MESH_MAX_COUNT)
		return GLTF_FAIL(gltf, decoded->extension, TOO_MANY("elements"));
	return gltf_spend(gltf, decoded->extension,
			  counts.points * sizeof(struct vec3f) +
				  counts.triangles * 3 * sizeof(uint32_t));
}

/* In rounds, so that the limits and the caller can stop it. */
static bool run_in_rounds(struct gltf *gltf, const struct draco_jobs *jobs)
{
	size_t round = 8 * (size_t)parallel_workers();

	for (size_t first = 0; first < jobs->list.count; first += round) {
		size_t count = MIN(round, jobs->list.count - first);

		parallel_for(count, 1, run_draco_jobs, jobs->list.items + first);
		for (size_t i = first; i < first + count; i++) {
			if (!check_draco(gltf, jobs->list.items[i]))
				return false;
		}
		if (!import_progress(gltf->import,
				     0.8 * (double)(first + count) / (double)jobs->list.count))
			return false;
	}
	return true;
}

bool gltf_decode_draco(struct gltf *gltf)
{
	struct draco_jobs jobs = { 0 };

	ARRAY_FOR_EACH (mesh, &gltf->lists[GLTF_MESHES]) {
		const cJSON *primitive =
			json_first(json_array(&gltf->json, mesh->json, "primitives"));

		for (; primitive && !gltf->json.failed; primitive = primitive->next) {
			const cJSON *extension = draco_extension(gltf, primitive);

			if (extension)
				add_draco_job(gltf, extension, &jobs);
		}
	}

	bool ok = !gltf->json.failed && run_in_rounds(gltf, &jobs);

	ARRAY_FINISH(&jobs.list);
	return ok;
}

void gltf_finish_draco(struct gltf *gltf)
{
	ARRAY_FOR_EACH (view, &gltf->lists[GLTF_VIEWS]) {
		if (view->bytes.draco && view->bytes.draco->mesh)
			draco.draco_destroy(view->bytes.draco->mesh);
		free(view->bytes.draco);
	}
	intern_pool_clear(&gltf->draco_accessors);
}

static bool fill_accessor(struct gltf *gltf, const struct draco_key *key,
			  struct gltf_accessor *accessor)
{
	const struct gltf_draco *decoded = key->decoded;
	struct scalars *scalars = &accessor->scalars;
	bool is_indices = key->id == DRACO_INDICES;

	*accessor = (struct gltf_accessor){
		.scalars = { .type = SCALAR_UINT32,
			     .big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ },
		.count = is_indices ? 3 * decoded->counts.triangles : decoded->counts.points,
		.width = 1,
	};
	if (!is_indices && !draco.draco_describe(decoded->mesh, (uint32_t)key->id, &scalars->type,
						 &accessor->width))
		return GLTF_FAIL(gltf, decoded->extension,
				 "the compressed data has no attribute %" PRIu64, key->id);
	accessor->unit = key->is_normalized ? scalar_unit(scalars->type) : 1;
	scalars->stride = accessor->width * scalar_size(scalars->type);

	void *bytes = gltf_scratch(gltf, decoded->extension, accessor->count, scalars->stride);

	if (bytes && is_indices)
		draco.draco_read_indices(decoded->mesh, bytes);
	else if (bytes)
		draco.draco_read_attribute(decoded->mesh, (uint32_t)key->id, bytes);
	scalars->bytes = bytes;
	return bytes != NULL;
}

static struct gltf_accessor *draco_accessor(struct gltf *gltf, const cJSON *extension, uint64_t id,
					    bool is_normalized)
{
	const struct gltf_bytes *view = gltf_view(gltf, extension);

	if (!view)
		return NULL;
	gltf->draco_accessors.key_size = sizeof(struct draco_key);
	gltf->draco_accessors.item_size = sizeof(struct draco_accessor);

	struct draco_accessor *item = intern(&gltf->draco_accessors,
					     &(struct draco_key){ view->draco, id, is_normalized });

	return item->accessor.scalars.bytes || fill_accessor(gltf, &item->key, &item->accessor)
		       ? &item->accessor
		       : NULL;
}

struct gltf_accessor *gltf_attribute(struct gltf *gltf, const cJSON *primitive, const char *name,
				     size_t least, size_t most)
{
	const cJSON *index = json_member(json_object(&gltf->json, primitive, "attributes"), name);
	const cJSON *extension = draco_extension(gltf, primitive);
	const cJSON *ids = json_object(&gltf->json, extension, "attributes");

	if (!json_member(ids, name))
		return gltf_accessor(gltf, index, least, most);

	const struct gltf_item *declared = gltf_item(gltf, GLTF_ACCESSORS, index);
	struct gltf_accessor *accessor =
		draco_accessor(gltf, extension, json_count(&gltf->json, ids, name, 0),
			       declared && cJSON_IsTrue(json_member(declared->json, "normalized")));

	if (accessor && (accessor->width < least || accessor->width > most))
		(void)GLTF_FAIL(gltf, json_member(ids, name),
				"the attribute's elements have %zu numbers, not %zu",
				accessor->width, least);
	return gltf->json.failed ? NULL : accessor;
}

struct gltf_accessor *gltf_indices(struct gltf *gltf, const cJSON *primitive)
{
	const cJSON *extension = draco_extension(gltf, primitive);

	if (!extension)
		return gltf_accessor(gltf, json_member(primitive, "indices"), 1, 1);

	struct gltf_accessor *indices = draco_accessor(gltf, extension, DRACO_INDICES, false);

	return indices && indices->count > 0 ? indices : NULL;
}
