#include "show/anchors.h"

#include "scene/draw-list.h"
#include "scene/state.h"

static bool leads_through(const struct store *store, const struct path_step *path, size_t length,
			  const char *part)
{
	for (size_t i = 0; i < length; i++) {
		const struct structure *structure = store_find(store, path[i].structure);
		const char *name = structure ? structure_name(structure) : NULL;

		if (name && strcmp(name, part) == 0)
			return true;
	}
	return false;
}

/* NULL unless there is such an occurrence, and it is in the part. NULL stands for any part. */
static const struct occurrence *in_part(const struct anchors *anchors, size_t index,
					const char *part)
{
	struct path_step path[NETWORK_MAX_DEPTH];
	size_t count;
	const struct occurrence *all = scene_occurrences(anchors->scene, &count);

	if (index >= count || !all[index].mesh || all[index].mesh->primitive_count == 0)
		return NULL;
	if (part &&
	    !leads_through(anchors->store, path, scene_path(anchors->scene, index, 0, path), part))
		return NULL;
	return &all[index];
}

static size_t occurrence_count(const struct anchors *anchors)
{
	size_t count;

	scene_occurrences(anchors->scene, &count);
	return count;
}

/* Edits can renumber the occurrences. */
static const struct occurrence *find_occurrence(const struct anchors *anchors,
						struct anchor *anchor)
{
	const struct occurrence *found = in_part(anchors, anchor->occurrence, anchor->part);

	for (size_t i = 0; !found && i < occurrence_count(anchors); i++) {
		found = in_part(anchors, i, anchor->part);
		anchor->occurrence = i;
	}
	return found;
}

static struct vec3 middle_of(const struct anchors *anchors, const char *part)
{
	struct box box = box_empty();

	for (size_t i = 0; i < occurrence_count(anchors); i++) {
		const struct occurrence *found = in_part(anchors, i, part);

		for (int corner = 0; found && corner < 8; corner++)
			box_add_point(&box, mat4_point(&found->matrix,
						       box_corner(&found->mesh->bounds, corner)));
	}
	return box_center(&box);
}

/* 0 if there is none. */
static int64_t find_structure(const struct store *store, const char *name)
{
	for (const struct structure *at = NULL; (at = store_next_older(store, at));) {
		if (structure_name(at) && strcmp(structure_name(at), name) == 0)
			return structure_id(at);
	}
	return 0;
}

/* The transformation after its first `length` elements. False if it is hidden by then. */
static bool place_within(const struct structure *structure, size_t length, struct mat4 *matrix)
{
	const struct execution *caller = structure_callers(structure);
	struct element_reader reader = structure_read(structure, 0);
	struct transforms transforms;
	struct element element;

	*matrix = mat4_identity();

	bool is_shown = !caller || place_within(caller->parent, execution_index(caller), matrix);

	transforms_init(&transforms, matrix);
	for (size_t i = 0; i < length && element_next(&reader, &element); i++) {
		if (element.type == ELEMENT_LOCAL_TRANSFORM ||
		    element.type == ELEMENT_GLOBAL_TRANSFORM)
			transforms_apply(&transforms, &element);
		else if (element.type == ELEMENT_HIDDEN)
			is_shown = is_shown && !element.integer;
	}
	*matrix = transforms.composite;
	return is_shown;
}

/* From the anchor's coordinates to the world's. False if its part is not being drawn. */
static bool place_of(const struct anchors *anchors, struct anchor *anchor, struct mat4 *matrix)
{
	*matrix = mat4_identity();
	if (anchor->shapeless) {
		const struct structure *structure = store_find(anchors->store, anchor->shapeless);

		return structure && place_within(structure, structure_length(structure), matrix);
	}

	const struct occurrence *found = anchor->part ? find_occurrence(anchors, anchor) : NULL;

	if (found)
		*matrix = found->matrix;
	return !anchor->part || (found && !found->look->invisible);
}

static bool pin_down(struct anchors *anchors, struct anchor *anchor, const struct hotspot *hotspot,
		     struct error *error)
{
	struct mat4 matrix, inverse = mat4_identity();

	*anchor = (struct anchor){ .part = hotspot->part, .is_inside = isnan(hotspot->at.x) };
	if (anchor->part && !find_occurrence(anchors, anchor)) {
		anchor->shapeless = find_structure(anchors->store, anchor->part);
		if (!anchor->shapeless) {
			error_set(error, "it has no part \"%s\" for a hotspot", anchor->part);
			error_set_remedy(error, "vitrine info lists the parts");
			return false;
		}
	}
	place_of(anchors, anchor, &matrix);
	mat4_invert(&matrix, &inverse);
	if (!anchor->is_inside)
		anchor->local = mat4_point(&inverse, hotspot->at);
	else if (!anchor->shapeless)
		anchor->local = mat4_point(&inverse, middle_of(anchors, anchor->part));
	return true;
}

/* Left to the first pick, these would be built on the display thread. */
static void build_indices(struct anchors *anchors, const struct tables *tables)
{
	struct pick pick = { 0 };

	for (size_t i = 0; i < occurrence_count(anchors); i++) {
		const struct occurrence *found = in_part(anchors, i, NULL);

		if (found)
			mesh_hierarchy(found->mesh);
	}
	picker_pick(&anchors->picker, anchors->scene, tables, (struct vec2){ 1, 1 },
		    &(struct pick_query){ 0 }, &pick);
	ARRAY_FINISH(&pick.path);
}

bool anchors_init(struct anchors *anchors, const struct slide *slide, const struct store *store,
		  const struct scene *scene, const struct tables *tables, struct error *error)
{
	*anchors = (struct anchors){ .store = store, .scene = scene };
	for (size_t i = 0; i < slide->hotspots.count; i++) {
		if (!pin_down(anchors, &anchors->all[i], &slide->hotspots.items[i], error))
			return false;
	}
	if (slide->hotspots.count > 0)
		build_indices(anchors, tables);
	return true;
}

void anchors_finish(struct anchors *anchors)
{
	picker_finish(&anchors->picker);
}

bool anchors_locate(struct anchors *anchors, size_t index, struct vec3 *point)
{
	struct anchor *anchor = &anchors->all[index];
	struct mat4 matrix;

	if (!place_of(anchors, anchor, &matrix))
		return false;
	*point = mat4_point(&matrix, anchor->local);
	return true;
}

bool anchors_is_covered(struct anchors *anchors, size_t index, const struct tables *tables,
			const struct sighting *sighting)
{
	const struct anchor *anchor = &anchors->all[index];
	const struct mat4 *orientation = &tables->views[0].orientation;
	struct pick pick = { 0 };

	picker_pick(&anchors->picker, anchors->scene, tables, sighting->screen,
		    &(struct pick_query){ .at = sighting->at }, &pick);

	double nearer = mat4_direction(orientation, vec3_sub(pick.point, sighting->point)).z;
	bool is_own = anchor->is_inside &&
		      (!anchor->part || leads_through(anchors->store, pick.path.items,
						      pick.path.count, anchor->part));
	bool is_covered = pick.path.count > 0 && nearer > sighting->tolerance && !is_own;

	ARRAY_FINISH(&pick.path);
	return is_covered;
}
