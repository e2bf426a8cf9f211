#include "show/anchors.h"

#include "scene/draw-list.h"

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

static bool pin_down(struct anchors *anchors, struct anchor *anchor, const struct hotspot *hotspot,
		     struct error *error)
{
	struct mat4 inverse = mat4_identity();

	*anchor = (struct anchor){ .part = hotspot->part, .is_inside = isnan(hotspot->at.x) };
	if (anchor->part) {
		const struct occurrence *found = find_occurrence(anchors, anchor);

		if (!found) {
			error_set(error, "it has no part \"%s\" for a hotspot", anchor->part);
			error_set_remedy(error, "vitrine info lists the parts");
			return false;
		}
		mat4_invert(&found->matrix, &inverse);
	}
	anchor->local = mat4_point(&inverse, anchor->is_inside ? middle_of(anchors, anchor->part)
							       : hotspot->at);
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
	const struct occurrence *found = anchor->part ? find_occurrence(anchors, anchor) : NULL;

	if (anchor->part && (!found || found->look->invisible))
		return false;
	*point = found ? mat4_point(&found->matrix, anchor->local) : anchor->local;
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
