/* glTF's cameras and punctual lights. model_pose() puts them in their places. */
#include "import/gltf/gltf.h"

#define LEAST_ANGLE 1e-6
#define MOST_ANGLE (0.99 * M_PI)
#define LEAST_SIZE 1e-30

static double read_size(struct gltf *gltf, const cJSON *object, const char *key, double otherwise)
{
	return json_number(&gltf->json, object, key, otherwise, 0, MAX_COORDINATE);
}

static void read_lens(struct gltf *gltf, const cJSON *object, struct model_camera *camera)
{
	static const char *const types[] = { "perspective", "orthographic", NULL };
	struct json *json = &gltf->json;
	size_t type = json_choice(json, object, "type", types, JSON_REQUIRED);
	const cJSON *lens = json_object(json, object, types[type]);

	camera->parallel = type == 1;
	camera->near = read_size(gltf, lens, "znear", 0);
	if (camera->parallel) {
		double half_width =
			json_number(json, lens, "xmag", 1, -MAX_COORDINATE, MAX_COORDINATE);
		double half_height =
			json_number(json, lens, "ymag", 1, -MAX_COORDINATE, MAX_COORDINATE);

		camera->height = 2 * fmax(fabs(half_height), LEAST_SIZE);
		camera->aspect = 2 * fabs(half_width) / camera->height;
	} else {
		camera->height = json_number(json, lens, "yfov", M_PI / 4, LEAST_ANGLE, MOST_ANGLE);
		camera->aspect = read_size(gltf, lens, "aspectRatio", 0);
	}
}

static void add_camera(struct gltf *gltf, struct gltf_item *node)
{
	const struct gltf_item *item =
		gltf_item(gltf, GLTF_CAMERAS, json_member(node->json, "camera"));

	if (!item)
		return;

	struct model_camera camera = { .node = gltf_rig_node(gltf, node),
				       .rank = (size_t)(item - gltf->lists[GLTF_CAMERAS].items) };
	const char *name = json_string(&gltf->json, item->json, "name");

	read_lens(gltf, item->json, &camera);
	if (gltf->json.failed || !gltf_spend(gltf, item->json, name ? strlen(name) : 0))
		return;
	camera.name = gltf_name(gltf, name && *name ? item->json : node->json);
	ARRAY_PUSH(&gltf->import->extras.cameras, camera);
}

static struct light read_light(struct gltf *gltf, const cJSON *object)
{
	static const char *const names[] = { "directional", "point", "spot", NULL };
	static const enum light_type types[] = { LIGHT_DIRECTIONAL, LIGHT_POSITIONAL, LIGHT_SPOT };
	struct json *json = &gltf->json;
	const cJSON *spot = json_object(json, object, "spot");
	double color[3] = { 1, 1, 1 }, intensity = read_size(gltf, object, "intensity", 1);
	struct light light = {
		.type = types[json_choice(json, object, "type", names, JSON_REQUIRED)],
		.punctual = true,
		.attenuation = { 1, 0 },
		.range = read_size(gltf, object, "range", 0),
		.spread = json_number(json, spot, "outerConeAngle", M_PI / 4, 0, M_PI / 2),
	};

	light.inner_spread = json_number(json, spot, "innerConeAngle", 0, 0, light.spread);
	json_numbers(json, object, "color", color, 3);
	light.color = (struct rgba){ (float)(CLAMP(color[0], 0, 1) * intensity),
				     (float)(CLAMP(color[1], 0, 1) * intensity),
				     (float)(CLAMP(color[2], 0, 1) * intensity), 1 };
	return light;
}

static void add_light(struct gltf *gltf, struct gltf_item *node)
{
	const cJSON *extension = gltf_extension(gltf, node->json, "KHR_lights_punctual");
	const struct gltf_item *item =
		gltf_item(gltf, GLTF_LIGHTS, json_member(extension, "light"));

	if (!item)
		return;

	struct model_light light = { read_light(gltf, item->json), gltf_rig_node(gltf, node) };

	if (!gltf->json.failed)
		ARRAY_PUSH(&gltf->import->extras.lights, light);
}

bool gltf_read_studio(struct gltf *gltf, struct gltf_item *node)
{
	add_camera(gltf, node);
	if (!gltf_forgive(gltf, "a camera"))
		return false;
	add_light(gltf, node);
	return gltf_forgive(gltf, "a light");
}

static int compare_cameras(const void *first, const void *second)
{
	const struct model_camera *a = first, *b = second;

	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return (a->node > b->node) - (a->node < b->node);
}

void gltf_sort_cameras(struct gltf *gltf)
{
	struct model *model = &gltf->import->extras;

	if (model->cameras.count > 0)
		qsort(model->cameras.items, model->cameras.count, sizeof(*model->cameras.items),
		      compare_cameras);
}
