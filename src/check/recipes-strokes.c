/* Specimens of lines, markers and edges. */
#include "check/set.h"

static void lines(struct set *set, int32_t width)
{
	PUT(set, LINE_WIDTH, .real = (float)width);
	set_place(set, -1.2, 0, 1.1, 20);
	set_show(set, prop_coil(MESH_LINES, 24, false));
	PUT(set, LINE_SHADING, .integer = SHADING_GOURAUD);
	set_place(set, 1.2, 0, 1.1, 20);
	set_show(set, prop_color_vertices(prop_coil(MESH_LINES, 24, false)));
}

static void dashes(struct set *set, int32_t width)
{
	PUT(set, LINE_WIDTH, .real = (float)width);
	for (int32_t type = LINE_DASHED; type <= LINE_DASH_DOT; type++) {
		PUT(set, LINE_TYPE, .integer = type);
		set_place(set, 1.6 * (type - LINE_DOTTED), 0, 0.8, 0);
		set_show(set, prop_coil(MESH_LINES, 20, false));
	}
}

/* On the left by their tangents, and on the right by normals. */
static void lit_lines(struct set *set, int32_t width)
{
	PUT(set, STROKE_REFLECTANCE, .integer = REFLECTANCE_SPECULAR);
	PUT(set, LINE_WIDTH, .real = (float)width);
	for (int has_normals = 0; has_normals <= 1; has_normals++) {
		set_place(set, has_normals ? 1.2 : -1.2, 0, 1.1, 20);
		set_show(set, prop_coil(MESH_LINES, 24, has_normals));
	}
}

static void points(struct set *set, int32_t count)
{
	set_place(set, 0, 0, 1.4, 0);
	set_show(set, prop_color_vertices(prop_coil(MESH_POINTS, (uint32_t)count, false)));
}

static void markers(struct set *set, int32_t size)
{
	PUT(set, MARKER_SIZE, .real = (float)size);
	for (int32_t type = MARKER_DOT; type <= MARKER_CROSS; type++) {
		PUT(set, MARKER_TYPE, .integer = type);
		set_place(set, 0.9 * (type - 3) - 0.05, type % 2 ? 0.6 : -0.6, 0.6, 0);
		set_show(set, prop_coil(MESH_POINTS, 5, false));
	}
}

static void outlines(struct set *set, int32_t style)
{
	PUT(set, STYLE, .integer = style);
	PUT(set, CULLING, .integer = CULL_BACK);
	PUT(set, LINE_WIDTH, .real = 3);
	PUT(set, MARKER_SIZE, .real = 7);
	set_show_pair(set);
}

static void edges(struct set *set, int32_t width)
{
	PUT(set, EDGES_VISIBLE, .integer = true);
	PUT(set, EDGE_WIDTH, .real = (float)width);
	set_place(set, -1.2, 0, 1, 40);
	set_show(set, prop_sheet(4));
	set_place(set, 1.2, 0, 1.1, 25);
	set_show(set, prop_ball(8));
}

const struct recipe stroke_recipes[] = {
	{ "thin-lines", lines, 1 },
	{ "wide-lines", lines, 7 },
	{ "dashes", dashes, 3 },
	{ "lit-lines", lit_lines, 6 },
	{ "points", points, 150 },
	{ "markers", markers, 19 },
	{ "wireframe", outlines, STYLE_WIREFRAME },
	{ "corners", outlines, STYLE_POINTS },
	{ "thin-edges", edges, 1 },
	{ "wide-edges", edges, 3 },
	{ 0 },
};
