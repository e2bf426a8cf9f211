/* glTF 2.0 and its GLB container: the file as a whole. */
#include "import/gltf/gltf.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/log.h"

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
/* Finding a fault's place takes a search of the whole document. */
#define MAX_FAULTS_FORGIVEN 100

static const char *const list_names[] = {
#define X(name, member) member,
	FOR_EACH_GLTF_LIST(X)
#undef X
};

static const char *const supported_extensions[] = {
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_draco_mesh_compression",
	"KHR_lights_punctual",
	"KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit",
	"KHR_mesh_quantization",
	"KHR_texture_transform",
};

struct gltf_item *gltf_item(struct gltf *gltf, enum gltf_list list, const cJSON *index)
{
	size_t at;

	if (gltf->json.failed ||
	    !json_index(&gltf->json, index, list_names[list], gltf->lists[list].count, &at))
		return NULL;
	return &gltf->lists[list].items[at];
}

struct gltf_item *gltf_required_item(struct gltf *gltf, enum gltf_list list, const cJSON *object,
				     const char *key)
{
	json_count(&gltf->json, object, key, JSON_REQUIRED);
	return gltf_item(gltf, list, json_member(object, key));
}

const cJSON *gltf_extension(struct gltf *gltf, const cJSON *object, const char *name)
{
	return json_object(&gltf->json, json_object(&gltf->json, object, "extensions"), name);
}

char *gltf_name(struct gltf *gltf, const cJSON *object)
{
	const char *name = json_string(&gltf->json, object, "name");

	return alloc_string(name ? name : "");
}

bool gltf_forgive(struct gltf *gltf, const char *what)
{
	const struct error *error = gltf->import->error;

	if (!gltf->json.failed)
		return true;
	if (gltf->is_doomed || ++gltf->faults_forgiven > MAX_FAULTS_FORGIVEN)
		return false;
	log_message("warning: %s is left out: %s%s%s", what, error->message,
		    error->remedy[0] ? "; " : "", error->remedy);
	gltf->json.failed = false;
	return true;
}

bool gltf_need(struct gltf *gltf, struct library *library, const cJSON *blamed)
{
	if (!library_load(library, gltf->import->error))
		json_blame(&gltf->json, blamed);
	return !gltf->json.failed;
}

static bool is_supported(const char *extension)
{
	for (size_t i = 0; i < ARRAY_LENGTH(supported_extensions); i++) {
		if (strcmp(extension, supported_extensions[i]) == 0)
			return true;
	}
	return false;
}

static bool check_requirements(struct json *json)
{
	const cJSON *asset = json_object(json, json->root, "asset");
	const char *version = json_string(json, asset, "version");
	const cJSON *required = json_first(json_array(json, json->root, "extensionsRequired"));

	if (!version)
		return JSON_FAIL(json, json->root,
				 "\"asset.version\" is missing, so this is not glTF");
	if (version[0] != '2' || (version[1] != '.' && version[1] != '\0'))
		return JSON_FAIL(json, asset, "glTF version %.20s is not supported, only 2",
				 version);
	for (; required; required = required->next) {
		if (!cJSON_IsString(required))
			return JSON_FAIL(json, required, "expected a string");
		if (!is_supported(required->valuestring))
			return JSON_FAIL(json, required,
					 "the extension %.60s is required, but is not supported",
					 required->valuestring);
	}
	return !json->failed;
}

static void mention_ignored_extensions(const struct json *json)
{
	const cJSON *used = json_member(json->root, "extensionsUsed");
	char names[512] = "";

	for (used = json_first(used); used; used = used->next) {
		size_t length = strlen(names);

		if (cJSON_IsString(used) && !is_supported(used->valuestring))
			snprintf(names + length, sizeof(names) - length, "%s%.60s",
				 length > 0 ? ", " : "", used->valuestring);
	}
	if (names[0])
		log_message("%s: shown without these optional extensions: %s", json->source->path,
			    names);
}

/* The library's arrays are linked lists, too slow to index. */
static bool index_lists(struct gltf *gltf)
{
	for (size_t list = 0; list < GLTF_LIST_COUNT; list++) {
		const cJSON *holder = list == GLTF_LIGHTS ? gltf_extension(gltf, gltf->json.root,
									   "KHR_lights_punctual")
							  : gltf->json.root;
		const cJSON *array = json_array(&gltf->json, holder, list_names[list]);
		size_t count = (size_t)cJSON_GetArraySize(array);

		if (!gltf_spend(gltf, array, count * sizeof(struct gltf_item)))
			return false;
		gltf->lists[list].items = alloc_zeroed(count, sizeof(struct gltf_item));
		for (const cJSON *item = json_first(array); item; item = item->next) {
			if (!cJSON_IsObject(item))
				return GLTF_FAIL(gltf, item, "expected an object");
			gltf->lists[list].items[gltf->lists[list].count++].json = item;
		}
	}
	return !gltf->json.failed;
}

static bool read_chunk_header(const struct import *import, uint64_t offset, const char *type,
			      uint64_t *size)
{
	const struct source *source = &import->source;
	uint8_t header[CHUNK_HEADER_SIZE];

	if (!source_read(source, offset, header, sizeof(header), import->error))
		return false;
	*size = memcmp(header + 4, type, 4) == 0 ? little_uint32(header) : 0;
	if (offset + sizeof(header) + *size <= source->size)
		return true;
	return FAIL_AT_BYTE(source, offset, import->error,
			    "a chunk of %" PRIu64 " bytes runs past the end of the file", *size);
}

static bool load_glb(struct gltf *gltf)
{
	const struct source *source = &gltf->import->source;
	struct error *error = gltf->import->error;
	const uint64_t json_offset = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE;
	uint8_t header[GLB_HEADER_SIZE];

	if (!source_read(source, 0, header, sizeof(header), error))
		return false;

	uint32_t version = little_uint32(header + 4), length = little_uint32(header + 8);

	if (version != 2)
		return FAIL_AT_BYTE(source, 4, error,
				    "GLB version %" PRIu32 " is not supported, only 2", version);
	if (length > source->size)
		return FAIL_AT_BYTE(source, source->size, error,
				    "the file ends too soon: its header promises %" PRIu32 " bytes",
				    length);
	if (!read_chunk_header(gltf->import, GLB_HEADER_SIZE, "JSON", &gltf->bytes_read))
		return false;

	uint64_t next = json_offset + gltf->bytes_read;

	gltf->chunk_offset = next + CHUNK_HEADER_SIZE;
	if (gltf->chunk_offset <= length &&
	    !read_chunk_header(gltf->import, next, "BIN", &gltf->chunk_size))
		return false;
	return json_load(&gltf->json, json_offset, (size_t)gltf->bytes_read);
}

/* Either extension is found on either kind of file, so the contents decide. */
static bool load(struct gltf *gltf)
{
	const struct source *source = &gltf->import->source;
	char magic[4] = { 0 };

	if (!source_read(source, 0, magic, (size_t)MIN(sizeof(magic), source->size),
			 gltf->import->error))
		return false;
	if (memcmp(magic, "glTF", sizeof(magic)) == 0)
		return load_glb(gltf);
	if (!magic[0] || !strchr("{ \t\r\n\xef", magic[0]))
		return FAIL_AT_BYTE(
			source, 0, gltf->import->error,
			"this is not glTF, which starts with \"glTF\" or with JSON in UTF-8");
	gltf->bytes_read = source->size;
	return json_load(&gltf->json, 0, (size_t)MIN(source->size, SIZE_MAX));
}

static void finish_reading(struct gltf *gltf)
{
	gltf_finish_draco(gltf);
	gltf_finish_materials(gltf);
	cJSON_Delete(gltf->json.root);
	for (size_t list = 0; list < GLTF_LIST_COUNT; list++)
		ARRAY_FINISH(&gltf->lists[list]);
	ARRAY_FOR_EACH (allocation, &gltf->allocations)
		free(*allocation);
	ARRAY_FOR_EACH (basis, &gltf->bases)
		mesh_unref((*basis)->pliable.rest);
	ARRAY_FINISH(&gltf->allocations);
	ARRAY_FINISH(&gltf->bases);
	ARRAY_FINISH(&gltf->pieces);
	intern_pool_clear(&gltf->geometries);
	selection_finish(&gltf->selection);
}

bool read_gltf(struct import *import)
{
	struct gltf gltf = { .import = import,
			     .json = { .source = &import->source, .error = import->error } };

	import->trusts_winding = true;
	import->extras.wants_pbr = true;

	bool ok = load(&gltf) && check_requirements(&gltf.json) && index_lists(&gltf) &&
		  gltf_decode_draco(&gltf) && gltf_read_scene(&gltf) && gltf_read_animations(&gltf);

	if (ok) {
		import->data_size = gltf.bytes_read;
		gltf_sort_cameras(&gltf);
		gltf_show_pieces(&gltf);
		if (!gltf.import->is_converted)
			mention_ignored_extensions(&gltf.json);
	}
	finish_reading(&gltf);
	return ok;
}
