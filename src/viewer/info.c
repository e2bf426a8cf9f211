#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/clean.h"
#include "base/map.h"
#include "viewer/commands.h"
#include "viewer/exhibit/exhibit.h"
#include "viewer/json.h"

struct parts {
	const struct store *store;
	const struct model *model;
	bool keep_controls;
	struct map visited;
	ARRAY(char *) names;
};

/* Lists each named structure once, in the order of traversal. */
static void find_parts(struct parts *parts, int64_t id)
{
	struct structure *structure = store_find(parts->store, id);

	if (!structure || map_get(&parts->visited, (uint64_t)id))
		return;
	map_put(&parts->visited, (uint64_t)id, structure);
	if (structure_name(structure))
		ARRAY_PUSH(&parts->names,
			   clean_text(structure_name(structure), parts->keep_controls));

	struct element_reader reader = structure_read(structure, 0);

	for (struct element element; element_next(&reader, &element);) {
		if (element.type == ELEMENT_EXECUTE)
			find_parts(parts, element.structure);
	}
}

static const char *const list_titles[MODEL_LIST_COUNT] = { "animations", "cameras", "scenes" };

static void add_list(cJSON *object, const struct model *model, enum model_list list)
{
	cJSON *array = cJSON_AddArrayToObject(object, list_titles[list]);

	for (int i = 0; i < model_count(model, list); i++) {
		char *name = clean_text(model_name(model, list, i), true);
		cJSON *item = cJSON_CreateObject();

		cJSON_AddStringToObject(item, "name", name);
		if (list == MODEL_CLIPS)
			cJSON_AddNumberToObject(item, "seconds",
						animation_clip_duration(model->animation, i));
		cJSON_AddItemToArray(array, item);
		free(name);
	}
}

static void print_list(const struct model *model, enum model_list list)
{
	printf("%-14s %d\n", list_titles[list], model_count(model, list));
	for (int i = 0; i < model_count(model, list); i++) {
		char *name = clean_text(model_name(model, list, i), false);

		printf("  %d%s%s", i, *name ? " " : "", name);
		if (list == MODEL_CLIPS)
			printf(" (%.6g s)", animation_clip_duration(model->animation, i));
		putchar('\n');
		free(name);
	}
}

static cJSON *json_point(struct vec3 point)
{
	return cJSON_CreateDoubleArray((double[]){ point.x, point.y, point.z }, 3);
}

static bool print_json(const struct measurements *measured, const struct parts *parts,
		       struct error *error)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddNumberToObject(object, "triangles", (double)measured->triangles);
	cJSON_AddNumberToObject(object, "line_segments", (double)measured->line_segments);
	cJSON_AddNumberToObject(object, "points", (double)measured->points);

	cJSON *bounds = cJSON_AddObjectToObject(object, "bounds");
	cJSON *names = cJSON_AddArrayToObject(object, "parts");

	cJSON_AddItemToObject(bounds, "min", json_point(measured->bounds.min));
	cJSON_AddItemToObject(bounds, "max", json_point(measured->bounds.max));
	ARRAY_FOR_EACH (name, &parts->names)
		cJSON_AddItemToArray(names, cJSON_CreateString(*name));
	for (enum model_list list = 0; list < MODEL_LIST_COUNT; list++) {
		if (model_count(parts->model, list) > 0)
			add_list(object, parts->model, list);
	}
	return json_print(object, error);
}

static void print_text(const struct measurements *measured, const struct parts *parts)
{
	struct vec3 min = measured->bounds.min;
	struct vec3 max = measured->bounds.max;

	printf("triangles      %" PRIu64 "\n", measured->triangles);
	printf("line segments  %" PRIu64 "\n", measured->line_segments);
	printf("points         %" PRIu64 "\n", measured->points);
	printf("bounds         %.9g,%.9g,%.9g to %.9g,%.9g,%.9g\n", min.x, min.y, min.z, max.x,
	       max.y, max.z);
	for (enum model_list list = 0; list < MODEL_LIST_COUNT; list++) {
		if (model_count(parts->model, list) > 0)
			print_list(parts->model, list);
	}
	printf("parts          %zu\n", parts->names.count);
	ARRAY_FOR_EACH (name, &parts->names)
		printf("  %s\n", *name);
}

bool command_info(const struct options *options, struct error *error)
{
	struct exhibit exhibit;

	if (!exhibit_load(&exhibit, options, NULL, error))
		return false;

	struct parts parts = { .store = exhibit.store,
			       .model = &exhibit.extras.model,
			       .keep_controls = options->json };
	bool printed = true;

	find_parts(&parts, exhibit.root);
	if (options->json)
		printed = print_json(&exhibit.measurements, &parts, error);
	else
		print_text(&exhibit.measurements, &parts);
	ARRAY_FOR_EACH (name, &parts.names)
		free(*name);
	ARRAY_FINISH(&parts.names);
	map_finish(&parts.visited, NULL);
	exhibit_finish(&exhibit);
	return printed;
}
