/* What the parts of a 3MF package declare. It is gathered first, and then made into structures. */
#pragma once

#include "import/texturing.h"
#include "import/threemf/package.h"
#include "import/vertices.h"

/* The number of a corner's property, if it has none. */
#define NO_PROPERTY UINT32_MAX

#define THREEMF_MAX_RESOURCES 1000000
#define THREEMF_TOO_MANY_RESOURCES                                                  \
	"there are more than %d objects, groups or placements, which is the limit", \
		THREEMF_MAX_RESOURCES

/* A colour, or a place in a skin. */
struct threemf_property {
	struct rgba8 color;
	uint32_t skin;	  /* Counting from 1. */
	bool is_material; /* Only a material's alpha is an opacity. */
};

/* An image, over a colour that shows where it is transparent. */
struct threemf_skin {
	char *path;
	struct sampler sampler;
	struct rgba8 ground;
	bool sought;
	struct bitmap *bitmap;
};

/* A component, or an item of the build. */
struct threemf_reference {
	char *path; /* Of the part that has the object. */
	uint32_t id;
	struct mat4 matrix;
};

/* A slicer's name for a component, or for a range of triangles. */
struct threemf_volume {
	char *name;
	uint32_t first, last;
	uint32_t filament; /* Counting from 1. */
	bool is_tool;	   /* It changes settings or cuts a hole, and is not printed. */
};

struct threemf_object {
	char *name;
	ARRAY(struct vec3) points;
	ARRAY(uint32_t) corners, beams;
	ARRAY(uint32_t) properties; /* Each corner's, as far as the last that has one. */
	ARRAY(uint8_t) paints; /* Each triangle's filament or 0, as far as the last with one. */
	ARRAY(struct threemf_reference) components;

	ARRAY(struct threemf_volume) volumes;
	uint32_t filament;

	struct structure *structure;
	bool is_being_placed;
};

struct threemf_part {
	double millimetres; /* In its unit. */
	struct map objects; /* By id. */
	struct threemf_object build;
};

struct threemf {
	struct import *import;
	struct package *package;
	struct map parts; /* By their index in the package. */
	size_t reference_count;

	ARRAY(struct threemf_property) properties;
	ARRAY(struct uv) uvs; /* One for each property. */
	ARRAY(struct threemf_skin) skins;
	ARRAY(struct rgba8) filaments;
};

/* Parses a model part into one that is zeroed. Destroy its objects even if this fails. */
bool threemf_parse(struct threemf *threemf, const char *path, struct threemf_part *part);
/* Adds what PrusaSlicer, Bambu Studio and their kin say about the root part's objects. */
bool threemf_read_settings(struct threemf *threemf, struct threemf_part *root);
/* The filament that a slicer's brush has put on most of a triangle, or 0. */
uint8_t threemf_painted_filament(const struct xml_tag *triangle);
/* Puts an object's own geometry into its structure. */
bool threemf_show(struct threemf *threemf, struct threemf_object *object);
/* Decodes the skins that were used. */
bool threemf_decode_skins(struct threemf *threemf);

/* The properties that a model part declares, while it is being parsed. Zero all but `threemf`. */
struct threemf_groups {
	struct threemf *threemf;
	struct map by_id;
	struct threemf_group *current;
};

/* Passes over a tag that declares no property. */
bool threemf_groups_take(struct threemf_groups *groups, const struct xml_tag *tag);
/* Gives NO_PROPERTY for a group of a kind that is not read. */
bool threemf_groups_find(const struct threemf_groups *groups, uint32_t id, uint32_t index,
			 uint32_t *property);
void threemf_groups_finish(struct threemf_groups *groups);

/* "#RRGGBB" or "#RRGGBBAA". Returns its end, or NULL. */
const char *threemf_parse_color(const char *text, struct rgba8 *color);
