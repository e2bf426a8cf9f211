#include "import/import.h"

#include <inttypes.h>
#include <string.h>

#include "base/parallel.h"
#include "geom/normals.h"
#include "geom/order.h"
#include "geom/polygon.h"
#include "import/reader.h"
#include "import/vertices.h"
#include "scene/traverse.h"

/* Reading's share of the progress. The rest is for finishing the meshes. */
#define READING_SHARE 0.9
/* Parts that place each other twice over let a few lines ask for millions. */
#define FREE_PLACEMENTS 100000
#define PLACEMENTS_PER_BYTE 16

/* No element can unset an attribute, so whatever inherits one must come first. */
enum turn {
	TURN_INHERITING,
	TURN_COLORED,
	TURN_UNLIT
};

struct showing {
	struct structure *part;
	struct mesh *mesh;
	enum turn turn;
	struct rgba color;
	struct highlight highlight;
};

/* What a reader knows about a mesh that bears on its normals. */
struct shaping {
	struct seams seams;
	bool smooth;
};

static bool report(struct import *import, double fraction)
{
	const struct import_options *options = import->options;

	import->fraction = MAX(import->fraction, fraction);
	if (options->progress && !options->progress(options->context, import->fraction))
		return FAIL(import->error, "%s: loading was abandoned", import->source.path);
	return true;
}

bool import_progress(struct import *import, double fraction)
{
	return report(import, READING_SHARE * fraction);
}

static bool is_made_up(const char *name)
{
	return name[0] == '<' || name[0] == '$' || strstr(name, "$Assimp") ||
	       strcmp(name, "RootNode") == 0;
}

struct structure *import_add_part(struct import *import, struct structure *parent, const char *name)
{
	struct structure *part = store_add(import->store);

	if (name && *name && !(import->is_converted && is_made_up(name)))
		structure_set_name(part, name);
	if (parent)
		import_execute(parent, part);
	return part;
}

void import_execute(struct structure *parent, const struct structure *part)
{
	structure_append(parent,
			 &(struct element){ ELEMENT_EXECUTE, .structure = structure_id(part) });
}

void import_transform(struct structure *part, struct mat4 matrix)
{
	structure_append(part, &(struct element){ ELEMENT_LOCAL_TRANSFORM,
						  .transform = { matrix, COMPOSE_REPLACE } });
}

void import_set_origin(struct structure *part, struct vec3 origin)
{
	struct element move = { ELEMENT_LOCAL_TRANSFORM,
				.transform = { mat4_translation(origin), COMPOSE_REPLACE } };

	if (vec3_length(origin) > 0)
		structure_insert(part, 0, &move);
}

struct mesh *import_adopt(struct import *import, struct mesh *mesh)
{
	if (import->options->ignore_colors) {
		free(mesh->colors);
		free(mesh->facet_colors);
		mesh->colors = mesh->facet_colors = NULL;
	}
	ARRAY_PUSH(&import->meshes, mesh);
	return mesh;
}

static struct shaping *shaping_of(struct import *import, const struct mesh *mesh)
{
	if (!map_get(&import->shapings, mesh->serial))
		map_put(&import->shapings, mesh->serial, alloc_zeroed(1, sizeof(struct shaping)));
	return map_get(&import->shapings, mesh->serial);
}

static void destroy_shaping(void *shaping)
{
	free(((struct shaping *)shaping)->seams.origins);
	free(shaping);
}

struct mesh *import_adopt_cut(struct import *import, struct mesh *mesh, struct seams seams)
{
	shaping_of(import, mesh)->seams = seams;
	return import_adopt(import, mesh);
}

void import_smooth(struct import *import, const struct mesh *mesh)
{
	shaping_of(import, mesh)->smooth = true;
}

void import_show(struct import *import, struct structure *part, struct mesh *mesh,
		 const struct coat *coat)
{
	struct showing showing = { part, mesh, .turn = TURN_INHERITING };

	if (coat && !import->options->ignore_colors) {
		showing.turn = coat->unlit ? TURN_UNLIT : TURN_COLORED;
		showing.color = coat->color;
		showing.highlight = coat->highlight;
		import->any_highlight |= coat->highlight.color.a > 0;
		if (!mesh->finish)
			mesh->finish = finish_ref(coat->finish);
	}
	ARRAY_PUSH(&import->showings, showing);
}

static void finish_meshes(void *context, struct parallel_range range)
{
	const struct import *import = context;
	struct mesh **meshes = import->meshes.items;

	for (size_t i = range.begin; i < range.end; i++) {
		const struct shaping *shaping = map_get(&import->shapings, meshes[i]->serial);

		if (meshes[i]->basis)
			continue;
		mesh_recut_fans(meshes[i]);
		if (!import->trusts_winding)
			mesh_wind_by_normals(meshes[i]);
		if (shaping)
			mesh_complete_normals_across(meshes[i], &shaping->seams, !shaping->smooth);
		else
			mesh_complete_normals(meshes[i]);
		mesh_seal(meshes[i]);
		mesh_order_points(meshes[i]);
	}
}

static void append_highlight(const struct showing *showing, struct material material)
{
	const struct highlight *highlight = &showing->highlight;

	if (highlight->color.a > 0) {
		material.specular = highlight->strength;
		material.specular_color = (struct color){ COLOR_DIRECT, highlight->color };
		material.specular_power = highlight->power;
	}
	structure_append(showing->part,
			 &(struct element){ ELEMENT_MATERIAL, .material = material });
}

static void append_coat(const struct import *import, const struct showing *showing)
{
	static const enum element_type color_elements[] = {
		[MESH_POINTS] = ELEMENT_MARKER_COLOR,
		[MESH_LINES] = ELEMENT_LINE_COLOR,
		[MESH_TRIANGLES] = ELEMENT_COLOR,
	};
	bool has_faces = showing->mesh->kind == MESH_TRIANGLES;
	struct element color = { color_elements[showing->mesh->kind],
				 .color = { COLOR_DIRECT, showing->color } };
	struct element unlit = { has_faces ? ELEMENT_REFLECTANCE : ELEMENT_STROKE_REFLECTANCE,
				 .integer = REFLECTANCE_NONE };

	structure_append(showing->part, &color);
	if (has_faces && import->options->color_backs) {
		color.type = ELEMENT_BACK_COLOR;
		structure_append(showing->part, &color);
	}
	if (has_faces && import->any_highlight && import->options->material)
		append_highlight(showing, *import->options->material);
	if (showing->turn == TURN_UNLIT)
		structure_append(showing->part, &unlit);
}

static void append_showings(const struct import *import, enum turn turn)
{
	ARRAY_FOR_EACH (showing, &import->showings) {
		if (showing->turn != turn)
			continue;
		if (turn != TURN_INHERITING)
			append_coat(import, showing);
		structure_append(showing->part,
				 &(struct element){ ELEMENT_MESH, .mesh = showing->mesh });
	}
}

static bool check_placements(const struct import *import, const struct network *network)
{
	uint64_t limit =
		FREE_PLACEMENTS + PLACEMENTS_PER_BYTE * MAX(import->source.size, import->data_size);
	uint64_t count;

	return network_count_placements(network, &count, import->error) &&
	       (count <= limit || FAIL(import->error,
				       "parts are placed %" PRIu64
				       " times, and the limit for a file of this size is %" PRIu64,
				       count, limit));
}

static bool check_limits(const struct import *import)
{
	int64_t root = structure_id(import->root);
	const struct network network = { import->store, &root, 1 };
	struct measurements measured;

	ARRAY_FOR_EACH (mesh, &import->meshes) {
		if ((*mesh)->vertex_count > MESH_MAX_COUNT)
			return FAIL(import->error,
				    "a mesh has more than %u vertices, which is the limit",
				    MESH_MAX_COUNT);
	}
	if (!check_placements(import, &network) ||
	    !traverse_measure(&network, &measured, import->error))
		return false;
	if (!is_position(measured.bounds.min) || !is_position(measured.bounds.max))
		return FAIL(import->error, "parts are placed beyond %g, which is the limit",
			    MAX_COORDINATE);
	return true;
}

static bool finish(struct import *import)
{
	if (import->showings.count == 0)
		return FAIL(import->error, "%s: there is no geometry in the file",
			    import->source.path);
	if (!images_decode(&import->images, import->error) || !import_progress(import, 1))
		return false;
	parallel_for(import->meshes.count, 1, finish_meshes, import);
	ARRAY_FOR_EACH (mesh, &import->meshes) {
		if ((*mesh)->basis)
			mesh_follow_basis(*mesh);
	}

	for (enum turn turn = TURN_INHERITING; turn <= TURN_UNLIT; turn++)
		append_showings(import, turn);
	if (!check_limits(import)) {
		error_prefix(import->error, "%s: ", import->source.path);
		return false;
	}
	return report(import, 1);
}

static bool read_source(struct import *import, const struct format *format, struct model *model)
{
	if (import->source.size == 0)
		return FAIL(import->error, "%s: the file is empty", import->source.path);

	import->store = store_create();
	import->root = store_add(import->store);
	import->extras.up = format->up;

	bool ok = format->read(import) && finish(import);

	if (ok) {
		*model = import->extras;
		model->store = import->store;
		model->root = structure_id(import->root);
		model->legend = import->legend;
		model_pose(model, model->store, CLIP_NONE, 0);
	} else {
		model_finish_extras(&import->extras);
		store_destroy(import->store);
	}
	images_finish(&import->images);
	ARRAY_FOR_EACH (mesh, &import->meshes)
		mesh_unref(*mesh);
	ARRAY_FINISH(&import->meshes);
	ARRAY_FINISH(&import->showings);
	map_finish(&import->shapings, destroy_shaping);
	return ok;
}

bool import_file(const char *path, const struct import_options *options, struct model *model,
		 struct error *error)
{
	struct import import = { .options = options, .error = error };

	if (!source_open_watched(&import.source, path,
				 (struct watcher){ options->opened, options->context }, error))
		return false;

	const struct format *format = format_of(path);
	bool ok = format ? read_source(&import, format, model)
			 : format_refuse(path, options->other_extension, error);

	source_close(&import.source);
	return ok;
}
