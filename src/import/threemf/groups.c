/* 3MF's groups of properties. Mixtures and layers are resolved as they are read. */
#include <inttypes.h>

#include "import/color.h"
#include "import/primitives.h"
#include "import/threemf/threemf.h"
#include "import/threemf/xml-numbers.h"

#define MAX_INGREDIENTS 32

struct threemf_group {
	uint32_t first, count; /* Among all the properties. */
	uint32_t skin;
	bool is_material;
	/* The properties that it mixes, or the ids of the groups that it layers. */
	uint32_t ingredients[MAX_INGREDIENTS];
	size_t ingredient_count;
	bool multiplies[MAX_INGREDIENTS];
};

static struct error *error_of(const struct threemf_groups *groups)
{
	return groups->threemf->import->error;
}

const char *threemf_parse_color(const char *text, struct rgba8 *color)
{
	size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;

	if (digits != 6 && digits != 8)
		return NULL;

	unsigned long bits = strtoul(text + 1, NULL, 16);

	if (digits == 6)
		bits = bits << 8 | UINT8_MAX;
	*color = (struct rgba8){ (uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
				 (uint8_t)bits };
	return text + 1 + digits;
}

bool threemf_groups_find(const struct threemf_groups *groups, uint32_t id, uint32_t index,
			 uint32_t *property)
{
	const struct threemf_group *group = map_get(&groups->by_id, id);

	*property = group ? group->first + index : NO_PROPERTY;
	if (!group || index < group->count)
		return true;
	return FAIL(error_of(groups),
		    "property %" PRIu32 " is out of range: group %" PRIu32 " has %" PRIu32, index,
		    id, group->count);
}

static bool start_group(struct threemf_groups *groups, const struct xml_tag *tag)
{
	uint32_t id;

	if (!xml_index(tag, "id", &id, error_of(groups)))
		return false;
	if (map_get(&groups->by_id, id))
		return FAIL(error_of(groups), "the id %" PRIu32 " is used twice", id);
	if (groups->by_id.count == THREEMF_MAX_RESOURCES)
		return FAIL(error_of(groups), THREEMF_TOO_MANY_RESOURCES);
	groups->current = alloc_zeroed(1, sizeof(*groups->current));
	groups->current->first = (uint32_t)groups->threemf->properties.count;
	map_put(&groups->by_id, id, groups->current);
	return true;
}

static bool add_property(struct threemf_groups *groups, struct rgba8 color, struct uv uv)
{
	struct threemf *threemf = groups->threemf;

	if (threemf->properties.count == MESH_MAX_COUNT)
		return FAIL(error_of(groups), TOO_MANY("properties"));
	ARRAY_PUSH(&threemf->properties, (struct threemf_property){ color, groups->current->skin,
								    groups->current->is_material });
	ARRAY_PUSH(&threemf->uvs, uv);
	groups->current->count++;
	return true;
}

static bool add_color(struct threemf_groups *groups, const struct xml_tag *tag)
{
	bool is_material = strcmp(tag->name, "base") == 0;
	const char *text = xml_attribute(tag, is_material ? "displaycolor" : "color");
	struct rgba8 color = { COLOR_ABSENT.r, COLOR_ABSENT.g, COLOR_ABSENT.b, UINT8_MAX };

	if (text && !threemf_parse_color(text, &color))
		return FAIL(error_of(groups),
			    "expected a colour such as #FF8000, but found \"%.40s\"", text);
	groups->current->is_material = is_material;
	return add_property(groups, color, (struct uv){ 0 });
}

static enum wrap wrap_of(const char *style)
{
	if (!style || strcmp(style, "wrap") == 0)
		return WRAP_REPEAT;
	return strcmp(style, "mirror") == 0 ? WRAP_MIRROR : WRAP_CLAMP;
}

static uint32_t add_skin(struct threemf *threemf, const char *path, struct sampler sampler,
			 struct rgba8 ground)
{
	const struct threemf_skin skin = { alloc_string(path), sampler, .ground = ground };

	ARRAY_PUSH(&threemf->skins, skin);
	return (uint32_t)threemf->skins.count;
}

static bool start_texture(struct threemf_groups *groups, const struct xml_tag *tag)
{
	const char *path = xml_attribute(tag, "path"), *filter = xml_attribute(tag, "filter");
	const struct sampler sampler = {
		wrap_of(xml_attribute(tag, "tilestyleu")),
		wrap_of(xml_attribute(tag, "tilestylev")),
		.magnify =
			filter && strcmp(filter, "nearest") == 0 ? FILTER_NEAREST : FILTER_LINEAR,
	};

	if (!start_group(groups, tag))
		return false;
	groups->current->skin = add_skin(groups->threemf, path ? path : "", sampler, COLOR_WHITE);
	return true;
}

static bool start_places(struct threemf_groups *groups, const struct xml_tag *tag)
{
	uint32_t id;

	if (!xml_index(tag, "texid", &id, error_of(groups)) || !start_group(groups, tag))
		return false;

	const struct threemf_group *texture = map_get(&groups->by_id, id);

	if (!texture || !texture->skin)
		return FAIL(error_of(groups), "there is no texture with the id %" PRIu32, id);
	groups->current->skin = texture->skin;
	return true;
}

static bool add_place(struct threemf_groups *groups, const struct xml_tag *tag)
{
	double u, v;

	return xml_numbers(tag, "u", 1, &u, error_of(groups)) &&
	       xml_numbers(tag, "v", 1, &v, error_of(groups)) &&
	       add_property(groups, COLOR_WHITE, uv_from_upward(u, v));
}

/* The list may end early, and what is missing counts as 0. Returns how many there were. */
static size_t read_list(const struct xml_tag *tag, const char *name, double values[MAX_INGREDIENTS])
{
	const char *at = xml_attribute(tag, name);
	size_t count = 0;
	double value;

	memset(values, 0, MAX_INGREDIENTS * sizeof(*values));
	while (at && count < MAX_INGREDIENTS && xml_next_number(&at, &value))
		values[count++] = CLAMP(value, 0, INT32_MAX);
	return count;
}

static bool start_mixtures(struct threemf_groups *groups, const struct xml_tag *tag)
{
	double indices[MAX_INGREDIENTS];
	uint32_t id;

	if (!xml_index(tag, "matid", &id, error_of(groups)) || !start_group(groups, tag))
		return false;

	struct threemf_group *group = groups->current;

	group->is_material = true;
	group->ingredient_count = read_list(tag, "matindices", indices);
	for (size_t i = 0; i < group->ingredient_count; i++) {
		if (!threemf_groups_find(groups, id, (uint32_t)indices[i], &group->ingredients[i]))
			return false;
	}
	return true;
}

static bool add_mixture(struct threemf_groups *groups, const struct xml_tag *tag)
{
	const struct threemf_group *group = groups->current;
	double shares[MAX_INGREDIENTS], total = 0;
	struct rgba8 color = COLOR_WHITE;

	read_list(tag, "values", shares);
	for (size_t i = 0; i < group->ingredient_count; i++) {
		if (group->ingredients[i] >= groups->threemf->properties.count || shares[i] == 0)
			continue;
		total += shares[i];
		color = color_mix(color,
				  groups->threemf->properties.items[group->ingredients[i]].color,
				  shares[i] / total);
	}
	return add_property(groups, color, (struct uv){ 0 });
}

static bool start_layers(struct threemf_groups *groups, const struct xml_tag *tag)
{
	const char *methods = xml_attribute(tag, "blendmethods");
	double ids[MAX_INGREDIENTS];

	if (!start_group(groups, tag))
		return false;

	struct threemf_group *group = groups->current;

	group->ingredient_count = read_list(tag, "pids", ids);
	for (size_t i = 0; i < group->ingredient_count; i++) {
		group->ingredients[i] = (uint32_t)ids[i];
		if (i > 0 && methods) {
			methods += strspn(methods, " ");
			group->multiplies[i] =
				strncmp(methods, "multiply", strlen("multiply")) == 0;
			methods += strcspn(methods, " ");
		}
	}
	return true;
}

static struct rgba8 cover(struct rgba8 under, struct rgba8 over, bool multiplies)
{
	const double product[] = { under.r * over.r, under.g * over.g, under.b * over.b };

	return multiplies ? color_scaled(product, 1.0 / UINT8_MAX)
			  : color_mix(under, over, over.a / 255.0);
}

/* Only the lowest texture shows, over the colours beneath it as they are in the first entry. */
static bool add_layering(struct threemf_groups *groups, const struct xml_tag *tag)
{
	struct threemf *threemf = groups->threemf;
	struct threemf_group *group = groups->current;
	double indices[MAX_INGREDIENTS];
	struct rgba8 color = COLOR_WHITE;

	read_list(tag, "pindices", indices);
	for (size_t i = 0; i < group->ingredient_count; i++) {
		uint32_t number;

		if (!threemf_groups_find(groups, group->ingredients[i], (uint32_t)indices[i],
					 &number))
			return false;
		if (number == NO_PROPERTY)
			continue;

		struct threemf_property layer = threemf->properties.items[number];

		if (layer.skin && !group->skin)
			group->skin = add_skin(threemf, threemf->skins.items[layer.skin - 1].path,
					       threemf->skins.items[layer.skin - 1].sampler, color);
		if (layer.skin)
			return add_property(groups, color, threemf->uvs.items[number]);
		color = i == 0 ? layer.color : cover(color, layer.color, group->multiplies[i]);
	}
	return add_property(groups, color, (struct uv){ 0 });
}

bool threemf_groups_take(struct threemf_groups *groups, const struct xml_tag *tag)
{
	static const struct {
		const char *name;
		bool (*take)(struct threemf_groups *groups, const struct xml_tag *tag);
		bool is_entry;
	} tags[] = {
		{ "tex2coord", add_place, true },
		{ "color", add_color, true },
		{ "base", add_color, true },
		{ "multi", add_layering, true },
		{ "composite", add_mixture, true },
		{ "basematerials", start_group, false },
		{ "colorgroup", start_group, false },
		{ "texture2d", start_texture, false },
		{ "texture2dgroup", start_places, false },
		{ "compositematerials", start_mixtures, false },
		{ "multiproperties", start_layers, false },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(tags); i++) {
		if (strcmp(tag->name, tags[i].name) == 0)
			return (tags[i].is_entry && !groups->current) || tags[i].take(groups, tag);
	}
	return true;
}

void threemf_groups_finish(struct threemf_groups *groups)
{
	map_finish(&groups->by_id, free);
}
