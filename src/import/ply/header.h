/* The header of a PLY file: which records follow, and what their numbers mean. */
#pragma once

#include "import/scalar.h"
#include "import/text.h"

#define PLY_MAX_PROPERTIES 1024

enum ply_encoding {
	PLY_TEXT,
	PLY_LITTLE_ENDIAN,
	PLY_BIG_ENDIAN
};

enum ply_kind {
	PLY_VERTICES,
	PLY_FACES,
	PLY_STRIPS,
	PLY_EDGES,
	PLY_OTHER
};

enum ply_role {
	PLY_X,
	PLY_Y,
	PLY_Z,
	PLY_NORMAL_X,
	PLY_NORMAL_Y,
	PLY_NORMAL_Z,
	PLY_RED,
	PLY_GREEN,
	PLY_BLUE,
	PLY_VERTEX_1,
	PLY_VERTEX_2,
	PLY_U,
	PLY_V,
	PLY_TEXTURE_NUMBER,
	PLY_CORNERS, /* The lists come after all the single numbers. */
	PLY_CORNER_UVS,
	PLY_UNUSED,
};

struct ply_property {
	enum ply_role role;
	enum scalar_type type, length_type;
	bool is_list;
};

struct ply_element {
	enum ply_kind kind;
	uint64_t count;
	uint64_t declared_at; /* In the file. */
	ARRAY(struct ply_property) properties;
	unsigned roles;		     /* A bit for each. */
	enum scalar_type color_type; /* A real, if the three differ. */
};

struct ply_header {
	const struct source *source;
	enum ply_encoding encoding;
	ARRAY(struct ply_element) elements;
	ARRAY(char *) texture_files;
	uint64_t vertex_count;
	uint64_t size;
};

/* Checks that the file has room for the counts. Finish the header even if this fails. */
bool ply_header_read(struct ply_header *header, const struct source *source, struct error *error);
void ply_header_finish(struct ply_header *header);

/* Puts the place of a byte in front of the message, in the way that suits the encoding. */
void ply_blame(const struct ply_header *header, uint64_t offset, struct error *error);

#define PLY_FAIL(header, offset, error, ...) \
	(error_set(error, __VA_ARGS__), ply_blame(header, offset, error), false)

/* Whether the element has the `count` roles from `first` on. */
static inline bool ply_has(const struct ply_element *element, enum ply_role first, unsigned count)
{
	unsigned wanted = ((1U << count) - 1) << first;

	return (element->roles & wanted) == wanted;
}
