/* The FORTRAN forms of vitrine.h. `error` gets 0, or 1 with the cause left for VITRINE_ERROR. */
#include <string.h>

#include "api/call.h"
#include "api/mesh.h"
#include "phigs/fortran/fortran.h"
#include "vitrine.h"

/* Without the blanks that pad it. The caller frees the result. */
static char *trimmed(const char *text, size_t length)
{
	while (length > 0 && text[length - 1] == ' ')
		length--;
	return fortran_string(text, length);
}

static void pad(char *to, size_t length, const char *text)
{
	fortran_set_string(to, length, text, strlen(text));
}

FORTRAN(vitrine_error, char *text, size_t length)
{
	pad(text, length, vitrine_error());
}

FORTRAN(vitrine_load_model, const char *path, const int *root, const int *flags, int *error,
	int *structure_count, float *min, float *max, size_t length)
{
	char *name = trimmed(path, length);
	struct vitrine_model model;

	*error = !vitrine_load_model(name, *root, *flags, &model);
	free(name);
	if (*error)
		return;
	*structure_count = model.structure_count;
	memcpy(min, model.min, sizeof(model.min));
	memcpy(max, model.max, sizeof(model.max));
}

FORTRAN(vitrine_find_part, const int *root, const char *name, int *error, int *part, size_t length)
{
	char *wanted = trimmed(name, length);

	*error = !vitrine_find_part(*root, wanted, part);
	free(wanted);
}

FORTRAN(vitrine_part_name, const int *structure, char *name, size_t length)
{
	const char *found = vitrine_part_name(*structure);

	pad(name, length, found ? found : "");
}

FORTRAN(vitrine_add_mesh, const int *primitive, const int *vertex_count, const float *positions,
	const int *has_normals, const float *normals, const int *has_colors, const float *colors,
	const int *index_count, const int *indices, int *error)
{
	/* A negative count turns into one past the limit. */
	const struct vitrine_mesh mesh = {
		.primitive = (enum vitrine_primitive)(*primitive),
		.vertex_count = (size_t)*vertex_count,
		.positions = positions,
		.normals = *has_normals ? normals : NULL,
		.colors = *has_colors ? colors : NULL,
		.index_count = (size_t)*index_count,
		.indices = *index_count ? (const uint32_t *)indices : NULL,
	};

	*error = !api_add_mesh(&mesh, 1);
}

FORTRAN(vitrine_pick, const int *workstation, const int *x, const int *y, const int *room,
	int *error, int *depth, int *path, float *point)
{
	struct vitrine_pick pick;

	*error = !vitrine_pick(*workstation, *x, *y, &pick);
	if (*error)
		return;
	*depth = pick.depth;
	for (int i = 0; i < MIN(pick.depth, *room); i++) {
		*path++ = pick.path[i].structure;
		*path++ = pick.path[i].pick_id;
		*path++ = pick.path[i].element;
	}
	for (int i = 0; i < 3; i++)
		point[i] = (float)pick.point[i];
}

FORTRAN(vitrine_read_picture, const int *workstation, const int *columns, const int *rows,
	int *error, int *width, int *height, int *pixels)
{
	struct vitrine_picture picture;

	*error = !vitrine_read_picture(*workstation, &picture);
	if (*error)
		return;
	*width = picture.width;
	*height = picture.height;
	*error = (*width > *columns || *height > *rows) &&
		 !API_FAIL("the picture is %d by %d, and the array only %d by %d", *width, *height,
			   *columns, *rows);
	for (size_t y = 0; !*error && y < (size_t)*height; y++)
		memcpy(pixels + y * (size_t)*columns, picture.pixels + y * (size_t)*width,
		       (size_t)*width * sizeof(*pixels));
	free(picture.pixels);
}

FORTRAN(vitrine_wait, const int *workstation, const float *seconds, int *watched)
{
	*watched = vitrine_wait(*workstation, *seconds);
}
