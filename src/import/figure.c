#include "import/figure.h"

#include "import/color.h"

void figure_init(struct figure *figure)
{
	*figure = (struct figure){ 0 };
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++)
		figure->primitives[kind].kind = kind;
}

void figure_finish(struct figure *figure)
{
	vertices_finish(&figure->vertices);
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++)
		primitives_finish(&figure->primitives[kind]);
}

void figure_color(struct figure *figure, enum mesh_kind kind, size_t first, struct rgba8 color)
{
	struct primitives *primitives = &figure->primitives[kind];

	for (size_t i = primitives->colors.count, end = primitives_count(primitives); i < end; i++)
		ARRAY_PUSH(&primitives->colors, i < first ? COLOR_ABSENT : color);
}

static struct mesh *take_mesh(struct figure *figure, enum mesh_kind kind, bool last)
{
	struct primitives *primitives = &figure->primitives[kind];

	if (primitives->colors.count > 0)
		figure_color(figure, kind, SIZE_MAX, COLOR_ABSENT);

	struct mesh *mesh = vertices_take_mesh(&figure->vertices, primitives, last);

	if (mesh->facet_colors) {
		free(mesh->colors);
		mesh->colors = NULL;
	}
	/* A streamline's normals orient a ribbon. Without them it is lit as a line. */
	if (kind == MESH_LINES) {
		free(mesh->normals);
		mesh->normals = NULL;
	}
	return mesh;
}

static size_t count_corners(const struct figure *figure)
{
	size_t count = 0;

	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++)
		count += figure->primitives[kind].corners.count;
	return count;
}

bool figure_show_part(struct figure *figure, struct import *import, struct structure *part,
		      bool last)
{
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++) {
		size_t corners = figure->primitives[kind].corners.count;

		if (corners / kind > MESH_MAX_COUNT) {
			error_set(import->error, TOO_MANY("primitives"));
			error_prefix(import->error, "%s: ", import->source.path);
			return false;
		}
		if (corners == 0)
			continue;

		struct mesh *mesh =
			take_mesh(figure, kind, last && corners == count_corners(figure));

		import_show(import, part, import_adopt(import, mesh), NULL);
	}
	return true;
}

bool figure_show(struct figure *figure, struct import *import)
{
	import_set_origin(import->root, figure->vertices.origin.at);
	if (count_corners(figure) == 0 && figure->vertices.positions.count > 0)
		import_show(import, import->root,
			    import_adopt(import, vertices_take_cloud(&figure->vertices)), NULL);
	return figure_show_part(figure, import, import->root, true);
}
