/* The XML of a 3MF model part. */
#include <inttypes.h>
#include <stdio.h>

#include "import/primitives.h"
#include "import/threemf/threemf.h"
#include "import/threemf/xml-numbers.h"

struct parser {
	struct threemf_part *part;
	const char *path;
	struct error *error;
	struct threemf_groups groups;

	struct threemf_object *object; /* NULL outside one. */
	uint32_t group, index;	       /* The object's own property. */
	bool started;
};

static bool read_unit(struct parser *parser, const char *name)
{
	static const struct {
		const char *name;
		double millimetres;
	} units[] = { { "micron", 0.001 }, { "millimeter", 1 }, { "centimeter", 10 },
		      { "inch", 25.4 },	   { "foot", 304.8 },	{ "meter", 1000 } };

	for (size_t i = 0; i < ARRAY_LENGTH(units); i++) {
		if (strcmp(name, units[i].name) == 0) {
			parser->part->millimetres = units[i].millimetres;
			return true;
		}
	}
	return FAIL(parser->error, "\"%.40s\" is not a unit of 3MF", name);
}

/* Any other, such as slices, leaves a mesh that is near enough to look at. */
static bool check_extension(struct parser *parser, const char *space)
{
	static const char *const unread[] = { "/securecontent/", "/volumetric/", "/implicit/",
					      "/booleanoperations/", "/displacement/" };

	for (size_t i = 0; space && i < ARRAY_LENGTH(unread); i++) {
		if (strstr(space, unread[i]))
			return FAIL(parser->error,
				    "the extension %.100s is required, but is not supported",
				    space);
	}
	return true;
}

static bool start_model(struct parser *parser, const struct xml_tag *tag)
{
	const char *unit = xml_attribute(tag, "unit"),
		   *required = xml_attribute(tag, "requiredextensions");
	char prefixes[256], *rest = prefixes;

	if (strcmp(tag->name, "model") != 0)
		return FAIL(parser->error, "expected <model>, but found <%.40s>", tag->name);
	parser->started = true;
	snprintf(prefixes, sizeof(prefixes), "%s", required ? required : "");
	for (const char *prefix; (prefix = strtok_r(rest, " ", &rest));) {
		if (!check_extension(parser, xml_attribute(tag, prefix)))
			return false;
	}
	return read_unit(parser, unit ? unit : "millimeter");
}

static bool start_object(struct parser *parser, const struct xml_tag *tag)
{
	const char *name = xml_attribute(tag, "name");
	uint32_t id;

	if (!xml_index(tag, "id", &id, parser->error))
		return false;
	if (map_get(&parser->part->objects, id))
		return FAIL(parser->error, "the id %" PRIu32 " is used twice", id);
	if (parser->part->objects.count == THREEMF_MAX_RESOURCES)
		return FAIL(parser->error, THREEMF_TOO_MANY_RESOURCES);
	parser->object = alloc_zeroed(1, sizeof(*parser->object));
	parser->object->name = name && *name ? alloc_string(name) : NULL;
	map_put(&parser->part->objects, id, parser->object);
	parser->group = XML_ABSENT;
	parser->index = 0;
	return xml_optional_index(tag, "pid", &parser->group, parser->error) &&
	       xml_optional_index(tag, "pindex", &parser->index, parser->error);
}

static bool add_vertex(struct parser *parser, const struct xml_tag *tag)
{
	struct vec3 point;

	if (!xml_numbers(tag, "x", 1, &point.x, parser->error) ||
	    !xml_numbers(tag, "y", 1, &point.y, parser->error) ||
	    !xml_numbers(tag, "z", 1, &point.z, parser->error))
		return false;
	if (!is_position(point))
		return FAIL(parser->error, BAD_COORDINATE);
	ARRAY_PUSH(&parser->object->points, point);
	return parser->object->points.count <= MESH_MAX_COUNT ||
	       FAIL(parser->error, TOO_MANY("vertices"));
}

static bool read_corners(struct parser *parser, const struct xml_tag *tag, size_t count,
			 uint32_t *corners)
{
	static const char *const names[] = { "v1", "v2", "v3" };
	const struct threemf_object *object = parser->object;

	for (size_t i = 0; i < count; i++) {
		if (!xml_index(tag, names[i], &corners[i], parser->error))
			return false;
		if (corners[i] >= object->points.count)
			return FAIL(parser->error,
				    "vertex index %" PRIu32
				    " is out of range: there are %zu vertices",
				    corners[i], object->points.count);
	}
	return object->corners.count / 3 + object->beams.count / 2 <= MESH_MAX_COUNT ||
	       FAIL(parser->error, TOO_MANY("triangles"));
}

static bool add_properties(struct parser *parser, const struct xml_tag *tag)
{
	static const char *const names[] = { "p1", "p2", "p3" };
	struct threemf_object *object = parser->object;
	uint32_t group = parser->group, indices[3] = { parser->index };

	if (xml_attribute(tag, "p1") && !xml_optional_index(tag, "pid", &group, parser->error))
		return false;
	if (group == XML_ABSENT)
		return true;
	while (object->properties.count + 3 < object->corners.count)
		ARRAY_PUSH(&object->properties, NO_PROPERTY);
	for (size_t i = 0; i < 3; i++) {
		indices[i] = indices[0];
		if (!xml_optional_index(tag, names[i], &indices[i], parser->error) ||
		    !threemf_groups_find(&parser->groups, group, indices[i],
					 ARRAY_EXTEND(&object->properties, 1)))
			return false;
	}
	return true;
}

static bool add_triangle(struct parser *parser, const struct xml_tag *tag)
{
	struct threemf_object *object = parser->object;
	uint8_t filament = threemf_painted_filament(tag);

	while (filament && object->paints.count < object->corners.count / 3)
		ARRAY_PUSH(&object->paints, 0);
	if (filament)
		ARRAY_PUSH(&object->paints, filament);
	return read_corners(parser, tag, 3, ARRAY_EXTEND(&object->corners, 3)) &&
	       add_properties(parser, tag);
}

static bool add_reference(struct parser *parser, const struct xml_tag *tag,
			  struct threemf_object *owner)
{
	const char *path = xml_attribute(tag, "path"), *transform = xml_attribute(tag, "transform");
	struct threemf_reference reference = { .matrix = mat4_identity() };
	double columns[12];

	if (!xml_index(tag, "objectid", &reference.id, parser->error))
		return false;
	if (transform && *transform) {
		if (!xml_numbers(tag, "transform", ARRAY_LENGTH(columns), columns, parser->error))
			return false;
		for (size_t i = 0; i < ARRAY_LENGTH(columns); i++)
			reference.matrix.m[i % 3][i / 3] = columns[i];
	}
	if (++parser->groups.threemf->reference_count > THREEMF_MAX_RESOURCES)
		return FAIL(parser->error, THREEMF_TOO_MANY_RESOURCES);
	reference.path = alloc_string(path && *path ? path : parser->path);
	ARRAY_PUSH(&owner->components, reference);
	return true;
}

static bool start_tag(void *context, const struct xml_tag *tag)
{
	struct parser *parser = context;
	struct threemf_object *object = parser->object;

	if (!parser->started)
		return start_model(parser, tag);
	if (!object && strcmp(tag->name, "item") == 0)
		return add_reference(parser, tag, &parser->part->build);
	if (!object)
		return strcmp(tag->name, "object") == 0 ? start_object(parser, tag)
							: threemf_groups_take(&parser->groups, tag);
	if (strcmp(tag->name, "triangle") == 0)
		return add_triangle(parser, tag);
	if (strcmp(tag->name, "vertex") == 0)
		return add_vertex(parser, tag);
	if (strcmp(tag->name, "beam") == 0)
		return read_corners(parser, tag, 2, ARRAY_EXTEND(&object->beams, 2));
	return strcmp(tag->name, "component") != 0 || add_reference(parser, tag, object);
}

static bool end_tag(void *context, const char *name)
{
	struct parser *parser = context;

	if (name[0] == 'o' && strcmp(name, "object") == 0)
		parser->object = NULL;
	return true;
}

bool threemf_parse(struct threemf *threemf, const char *path, struct threemf_part *part)
{
	struct parser parser = { part, path, threemf->import->error, .groups.threemf = threemf };
	bool ok = package_parse(threemf->package, path,
				&(struct xml_handlers){ start_tag, end_tag, .context = &parser });

	threemf_groups_finish(&parser.groups);
	return ok;
}
