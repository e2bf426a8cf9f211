/* glTF's primitives that Draco has compressed. */
#include <inttypes.h>

#include "base/parallel.h"
#include "import/gltf/draco-module.h"
#include "import/gltf/gltf.h"
#include "import/primitives.h"

#define DRACO_FUNCTIONS(X)    \
	X(draco_decode)       \
	X(draco_destroy)      \
	X(draco_read_indices) \
	X(draco_describe)     \
	X(draco_read_attribute)
LIBRARY(draco, DRACO_FUNCTIONS, "vitrine-draco.so", NULL);

/* In place of an attribute's id. */
#define DRACO_INDICES UINT64_MAX

struct draco_jobs {
	ARRAY(struct gltf_draco *) list;
	atomic_int_least64_t allowance; /* What those that are running may still fill, together. */
};

struct gltf_draco {
	const cJSON *extension;
	struct draco_job job;
	struct draco_jobs *jobs;
	uint64_t size_asked;
	struct draco_mesh *mesh;
};

struct draco_accessor {
	struct draco_key {
		const struct gltf_draco *decoded;
		uint64_t id, is_normalized;
	} key;
	struct gltf_accessor accessor;
};

static const cJSON *draco_extension(struct gltf *gltf, const cJSON *primitive)
{
	return gltf_extension(gltf, primitive, "KHR_draco_mesh_compression");
}

static bool may_fill(void *context, uint64_t size)
{
	struct gltf_draco *decoding = context;

	decoding->size_asked += size;
	return atomic_fetch_sub(&decoding->jobs->allowance, (int64_t)size) >= (int64_t)size;
}

static bool add_draco_job(struct gltf *gltf, const cJSON *extension, struct draco_jobs *jobs)
{
	struct gltf_bytes *view = gltf_view(gltf, extension);

	if (!view || !gltf_fetch(gltf, view) || !gltf_need(gltf, &draco_library, extension))
		return false;
	if (!view->draco) {
		view->draco = alloc_zeroed(1, sizeof(*view->draco));
		view->draco->extension = extension;
		view->draco->job = (struct draco_job){ view->start, view->size, may_fill,
						       .context = view->draco };
		view->draco->jobs = jobs;
		gltf->draco_bytes_read += view->size;
		ARRAY_PUSH(&jobs->list, view->draco);
	}
	return true;
}

static void run_draco_jobs(void *context, struct parallel_range range)
{
	struct gltf_draco **jobs = context;

	for (size_t i = range.begin; i < range.end; i++)
		jobs[i]->mesh = draco.draco_decode(&jobs[i]->job);
}

static bool check_draco(struct gltf *gltf, const struct gltf_draco *decoded)
{
	const struct draco_job *job = &decoded->job;

	if (!decoded->mesh)
		return GLTF_FAIL(gltf, decoded->extension, "the compressed data is damaged: %s",
				 job->fault);
	return MAX(job->counts.points, 3 * job->counts.triangles) <= MESH_MAX_COUNT ||
	       GLTF_FAIL(gltf, decoded->extension, TOO_MANY("elements"));
}

/* One job that asks for too much makes others fail, so the limit is looked at first. */
static bool run_round(struct gltf *gltf, struct gltf_draco **jobs, size_t count)
{
	bool ok = true;

	parallel_for(count, 1, run_draco_jobs, jobs);
	for (size_t i = 0; ok && i < count; i++)
		ok = gltf_spend(gltf, jobs[i]->extension, jobs[i]->size_asked);
	for (size_t i = 0; ok && i < count; i++)
		ok = check_draco(gltf, jobs[i]);
	return ok;
}

/* In rounds, so that the caller can stop it. */
static bool run_in_rounds(struct gltf *gltf, struct draco_jobs *jobs)
{
	size_t round = 8 * (size_t)parallel_workers();

	jobs->allowance = (int64_t)gltf_allowance(gltf);
	for (size_t first = 0; first < jobs->list.count; first += round) {
		size_t count = MIN(round, jobs->list.count - first);

		if (!run_round(gltf, jobs->list.items + first, count) ||
		    !import_progress(gltf->import,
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
		.count =
			is_indices ? 3 * decoded->job.counts.triangles : decoded->job.counts.points,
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
