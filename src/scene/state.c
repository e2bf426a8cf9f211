#include "scene/state.h"

#include <string.h>

void attributes_init(struct attributes *attributes, const struct attribute_tables *tables)
{
	memset(attributes, 0, sizeof(*attributes));
	attributes->aspects = tables->initial;
}

static bool has_plane(const struct clip_planes *clip, struct vec4 plane)
{
	for (size_t i = 0; i < clip->count; i++) {
		if (memcmp(&clip->planes[i], &plane, sizeof(plane)) == 0)
			return true;
	}
	return false;
}

static struct vec4 plane_in_world(const struct half_space *side, const struct mat4 *composite)
{
	struct vec3 from = vec3_widen(side->point), to = mat4_point(composite, from);
	double w = mat4_homogeneous(composite, from).w;
	double world[] = { to.x, to.y, to.z };
	/* In perspective, directions turn differently at each point: this is the derivative. */
	struct mat4 local = mat4_identity();

	for (size_t row = 0; row < 3; row++) {
		for (size_t column = 0; column < 3; column++)
			local.m[row][column] =
				(composite->m[row][column] - world[row] * composite->m[3][column]) /
				w;
	}
	local = mat4_for_normals(&local);

	struct vec3 normal = vec3_normalize(mat4_direction(&local, vec3_widen(side->normal)));

	return (struct vec4){ normal.x, normal.y, normal.z, -vec3_dot(normal, to) };
}

/* A volume is fixed in the world by the transformation in force where it is set. */
static void set_clip_volume(struct clip_planes *clip, const struct clip_volume *volume,
			    const struct mat4 *composite)
{
	struct clip_planes result = volume->intersect ? *clip : (struct clip_planes){ 0 };

	for (size_t i = 0; i < volume->count; i++) {
		struct vec4 plane = plane_in_world(&volume->planes[i], composite);

		if (has_plane(&result, plane))
			continue;
		if (result.count == CLIP_MAX_PLANES)
			return;
		result.planes[result.count++] = plane;
	}
	*clip = result;
}

static void set_flag(uint32_t *flags, enum element_type aspect, bool on)
{
	uint32_t *word = &flags[aspect / 32], bit = 1U << aspect % 32;

	*word = on ? *word | bit : *word & ~bit;
}

static void change_names(struct name_set *set, const struct name_set *names, bool add)
{
	for (size_t i = 0; i < ARRAY_LENGTH(set->bits); i++)
		set->bits[i] = add ? set->bits[i] | names->bits[i] : set->bits[i] & ~names->bits[i];
}

void attributes_apply(struct attributes *attributes, const struct element *element,
		      const struct mat4 *composite, const struct attributes *inherited)
{
	const struct element_info *info = &element_infos[element->type];

	if (info->is_aspect) {
		if (!aspect_is_held(attributes, element->type))
			memcpy((char *)&attributes->aspects + info->aspect_offset,
			       (const char *)element + ELEMENT_VALUE_OFFSET, info->size);
	} else if (element->type == ELEMENT_ASPECT_SOURCE) {
		set_flag(attributes->bundled, element->source.aspect, element->source.bundled);
	} else if (element->type == ELEMENT_HOLD) {
		set_flag(attributes->held, element->hold.aspect, element->hold.held);
	} else if (element->type == ELEMENT_LIGHT_STATE) {
		attributes->lights |= element->lights.activate;
		attributes->lights &= ~element->lights.deactivate;
	} else if (element->type == ELEMENT_CLIP_VOLUME) {
		set_clip_volume(&attributes->clip, &element->clip, composite);
	} else if (element->type == ELEMENT_RESTORE_CLIP_VOLUME) {
		attributes->clip = inherited->clip;
	} else if (element->type == ELEMENT_ADD_NAMES || element->type == ELEMENT_REMOVE_NAMES) {
		change_names(&attributes->names, &element->names,
			     element->type == ELEMENT_ADD_NAMES);
	}
}

const struct aspects *bundle_find(const struct attribute_tables *tables, enum bundle_kind kind,
				  int32_t index)
{
	for (size_t i = 1; i < BUNDLE_COUNT; i++) {
		if (tables->bundle_indices[kind][i] == index)
			return &tables->bundles[kind][i];
	}
	return &tables->bundles[kind][1];
}

struct aspects attributes_choose(const struct attributes *attributes,
				 const struct attribute_tables *tables)
{
	struct aspects aspects = attributes->aspects;

	for (unsigned type = 0; type < ELEMENT_TYPE_COUNT; type++) {
		const struct element_info *info = &element_infos[type];

		if (!(attributes->bundled[type / 32] >> type % 32 & 1) ||
		    info->bundle == BUNDLE_NONE)
			continue;

		const struct aspects *bundle =
			bundle_find(tables, info->bundle, aspects.bundle_index[info->bundle]);

		memcpy((char *)&aspects + info->aspect_offset,
		       (const char *)bundle + info->aspect_offset, info->size);
	}
	return aspects;
}

bool record_follows_view(const struct record *record, const struct attributes *attributes,
			 const struct attribute_tables *tables)
{
	if (!record->type->follows_view_with)
		return record->type->follows_view;

	struct aspects aspects = attributes_choose(attributes, tables);

	return record->type->follows_view_with(&aspects);
}

void record_generate(const struct record *record, struct expansion expansion,
		     const struct attributes *attributes, const struct mat4 *composite,
		     const struct tables *tables)
{
	struct aspects aspects = attributes_choose(attributes, &tables->attributes);
	struct surroundings surroundings = { &aspects, &tables->attributes, &attributes->clip, NULL,
					     NULL };

	if (record_follows_view(record, attributes, &tables->attributes)) {
		surroundings.composite = composite;
		surroundings.tables = tables;
	}
	expansion.surroundings = &surroundings;
	record->type->expand(record, &expansion);
}

void transforms_init(struct transforms *transforms, const struct mat4 *inherited)
{
	*transforms = (struct transforms){ *inherited, mat4_identity(), *inherited };
}

void transforms_apply(struct transforms *transforms, const struct element *element)
{
	const struct local_transform *change = &element->transform;

	if (element->type == ELEMENT_GLOBAL_TRANSFORM)
		transforms->global = element->matrix;
	else if (change->composition == COMPOSE_PRE)
		transforms->local = mat4_multiply(&transforms->local, &change->matrix);
	else if (change->composition == COMPOSE_POST)
		transforms->local = mat4_multiply(&change->matrix, &transforms->local);
	else
		transforms->local = change->matrix;
	transforms->composite = mat4_multiply(&transforms->global, &transforms->local);
}
