#include "import/model.h"

#include <stdio.h>
#include <strings.h>

#include "animation/rig.h"

void model_finish_extras(struct model *model)
{
	animation_destroy(model->animation);
	model->animation = NULL;
	ARRAY_FOR_EACH (camera, &model->cameras)
		free(camera->name);
	ARRAY_FOR_EACH (scene, &model->scenes)
		free(*scene);
	ARRAY_FINISH(&model->cameras);
	ARRAY_FINISH(&model->lights);
	ARRAY_FINISH(&model->scenes);
}

/* Cameras and lights point along their node's -Z. */
static struct vec3 heading(const struct mat4 *world)
{
	struct vec3 ahead = vec3_normalize(mat4_direction(world, (struct vec3){ 0, 0, -1 }));

	return vec3_length(ahead) > 0 ? ahead : (struct vec3){ 0, 0, -1 };
}

static void place_camera(struct model_camera *camera, const struct mat4 *world)
{
	struct vec3 ahead = heading(world);
	struct vec3 right = vec3_cross(ahead, mat4_direction(world, (struct vec3){ 0, 1, 0 }));

	/* The node is flattened, so any way up will do. */
	if (!(vec3_length(right) > 0))
		right = vec3_cross(ahead, (struct vec3){ ahead.y, -ahead.z, ahead.x });
	camera->eye = mat4_point(world, (struct vec3){ 0, 0, 0 });
	camera->ahead = ahead;
	camera->up = vec3_normalize(vec3_cross(right, ahead));
}

bool model_pose(struct model *model, struct store *store, int clip, double seconds)
{
	bool changed = animation_pose(model->animation, store, clip, seconds);

	ARRAY_FOR_EACH (camera, &model->cameras)
		place_camera(camera, &model->animation->nodes.items[camera->node].world);
	ARRAY_FOR_EACH (lamp, &model->lights) {
		const struct mat4 *world = &model->animation->nodes.items[lamp->node].world;

		lamp->light.position = mat4_point(world, (struct vec3){ 0, 0, 0 });
		lamp->light.direction = heading(world);
	}
	return changed;
}

int model_count(const struct model *model, enum model_list list)
{
	return list == MODEL_CLIPS
		       ? animation_clip_count(model->animation)
		       : (int)(list == MODEL_CAMERAS ? model->cameras.count : model->scenes.count);
}

const char *model_name(const struct model *model, enum model_list list, int index)
{
	return list == MODEL_CLIPS     ? animation_clip_name(model->animation, index)
	       : list == MODEL_CAMERAS ? model->cameras.items[index].name
				       : model->scenes.items[index];
}

static bool refuse(const struct model *model, enum model_list which, const char *wanted,
		   struct error *error)
{
	static const char *const nouns[MODEL_LIST_COUNT] = { "animation", "camera", "scene" };
	char list[sizeof(error->remedy) - 64] = "";

	for (int i = 0; i < model_count(model, which); i++) {
		const char *name = model_name(model, which, i);
		size_t used = strlen(list);

		snprintf(list + used, sizeof(list) - used, "%s%d%s%.60s%s", i > 0 ? ", " : "", i,
			 *name ? " (" : "", name, *name ? ")" : "");
	}
	error_set(error, "there is no %s \"%.100s\"", nouns[which], wanted);
	if (model_count(model, which) > 0)
		error_set_remedy(error, "choose from %s", list);
	else
		error_set_remedy(error, "the model has none");
	return false;
}

static bool find(const struct model *model, enum model_list which, const char *wanted, int *found,
		 struct error *error)
{
	int (*const comparisons[])(const char *, const char *) = { strcmp, strcasecmp };
	char *end = NULL;
	long number = strtol(wanted, &end, 10);

	for (size_t pass = 0; *wanted && pass < ARRAY_LENGTH(comparisons); pass++) {
		for (int i = 0; i < model_count(model, which); i++) {
			if (comparisons[pass](model_name(model, which, i), wanted) == 0) {
				*found = i;
				return true;
			}
		}
	}
	if (end == wanted || *end || number < 0 || number >= model_count(model, which))
		return refuse(model, which, wanted, error);
	*found = (int)number;
	return true;
}

bool model_find_clip(const struct model *model, const char *wanted, int *clip, struct error *error)
{
	if (strcasecmp(wanted, "none") != 0)
		return find(model, MODEL_CLIPS, wanted, clip, error);
	*clip = CLIP_NONE;
	return true;
}

bool model_find_camera(const struct model *model, const char *wanted, int *camera,
		       struct error *error)
{
	return find(model, MODEL_CAMERAS, wanted, camera, error);
}

bool model_find_scene(const struct model *model, const char *wanted, int *scene,
		      struct error *error)
{
	return find(model, MODEL_SCENES, wanted, scene, error);
}
