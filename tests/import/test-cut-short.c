/* A text file that is cut at the end of a line must not pass for a smaller model. */
#include "support/imported.h"
#include "support/test.h"

#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define FACET                                                                     \
	"facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 " \
	"0\nendloop\nendfacet\n"
#define VTK(kind) "# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET " kind "\n"
#define VTK_POINTS "POINTS 4 float\n" SQUARE
#define VTP(format)                                                                     \
	"<VTKFile type='PolyData'>\n<PolyData>\n<Piece NumberOfPoints='1'>\n<Points>\n" \
	"<DataArray type='UInt8' NumberOfComponents='3' " format                        \
	"\n</DataArray>\n</Points>\n</Piece>\n</PolyData>\n"
#define DXF_FACE                                                                                   \
	"0\n3DFACE\n8\n0\n10\n0\n20\n0\n30\n0\n11\n1\n21\n0\n31\n0\n12\n0\n22\n1\n32\n0\n13\n0\n2" \
	"3\n1\n33\n0\n"
#define SMD_FACE                                                                                  \
	"skin\n0 0.00 0.00 0.00 0 0 1.00 0.00 0.00\n0 1.00 0.00 0.00 0 0 1.00 1.00 0.00\n0 0.00 " \
	"1.00 0.00 0 0 1.00 0.00 1.00\n"

/* Cuts after each line of `rest`. `whole` comes before it, and may be a model by itself. */
static void assert_cuts_refused(const char *name, const char *whole, const char *rest)
{
	for (const char *end = rest; (end = strchr(end, '\n')) && *++end;) {
		struct bytes bytes = { 0 };

		bytes_print(&bytes, "%s%.*s", whole, (int)(end - rest), rest);
		assert_refused(save_bytes(name, &bytes), name);
	}

	char *text = alloc_format("%s%s", whole, rest);

	must_import(save_text(name, text));
	free(text);
}

TEST(a_file_with_counts_is_refused_at_every_cut)
{
	assert_cuts_refused(
		"a.ply", "",
		"ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
		"property float z\nelement face 2\nproperty list uchar int vertex_indices\n"
		"end_header\n" SQUARE "3 0 1 2\n3 0 2 3\n");
	assert_cuts_refused("a.off", "", "OFF\n4 2 0\n" SQUARE "3 0 1 2\n3 0 2 3\n");
	assert_cuts_refused("a.byu", "", "1 4 2 6\n1 2\n" SQUARE "1 2 -3\n1 3 -4\n");
	assert_cuts_refused("a.pts", "", "4\n" SQUARE);
	assert_cuts_refused("a.pts", "Two scans\n4\n" SQUARE, "5\n" SQUARE "nan nan nan\n");
}

TEST(a_vtk_file_is_refused_at_every_cut_within_a_section)
{
	static const char *const files[][2] = {
		{ "", VTK("POLYDATA") VTK_POINTS },
		{ VTK("POLYDATA") VTK_POINTS, "POLYGONS 2 8\n3 0 1 2\n3 0 2 3\n" },
		{ VTK("POLYDATA") VTK_POINTS,
		  "LINES 3 4\nOFFSETS int\n0 2 4\nCONNECTIVITY int\n0 1\n2 3\n" },
		{ VTK("POLYDATA") VTK_POINTS "POINT_DATA 4\n",
		  "SCALARS s int\nLOOKUP_TABLE default\n1 2\n3 4\n" },
		{ VTK("POLYDATA") VTK_POINTS,
		  "FIELD f 2\nt 1 1 int\n7\nnotes 1 2 string\nfirst\nsecond\n" },
		{ VTK("UNSTRUCTURED_GRID") VTK_POINTS,
		  "CELLS 2 8\n3 0 1 2\n3 0 2 3\nCELL_TYPES 2\n5\n5\n" },
		{ "", VTK("STRUCTURED_GRID") "DIMENSIONS 2 2 1\n" VTK_POINTS },
		{ "",
		  VTK("RECTILINEAR_GRID") "DIMENSIONS 2 2 1\nX_COORDINATES 2 int\n0 "
					  "5\nY_COORDINATES 2 int\n0 6\nZ_COORDINATES 1 int\n7\n" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		assert_cuts_refused("a.vtk", files[i][0], files[i][1]);
}

TEST(a_file_with_a_closing_word_is_refused_at_every_cut)
{
	assert_cuts_refused("a.stl", "", "solid\n" FACET FACET "endsolid\n");
	assert_cuts_refused("a.vtp", "", VTP("format='ascii'>\n1 2 3") "</VTKFile>\n");
	assert_cuts_refused("a.vtp", "",
			    VTP("format='appended' offset='0'>") "<AppendedData "
								 "encoding='base64'>\n_AwAAAAECAw=="
								 "\n</AppendedData>\n</VTKFile>\n");
	assert_cuts_refused(
		"a.gltf", "",
		"{\"asset\":{\"version\":\"2.0\"},\n"
		"\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":1}],\n"
		"\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"mode\":0}]}]\n}"
		"\n");
	assert_cuts_refused("a.nc", "", "%\nG1 X1\nG1 Y1\n%\n");
	assert_cuts_refused("a.nc", "", "\n% \r\nO1\nG1 X1\nG1 Y1\nM30\n");
	assert_cuts_refused("a.dxf", "",
			    "0\nSECTION\n2\nENTITIES\n" DXF_FACE DXF_FACE "0\nENDSEC\n0\nEOF\n");
	assert_cuts_refused("a.smd",
			    "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 "
			    "0\nend\ntriangles\n" SMD_FACE,
			    SMD_FACE "end\n");
}

TEST(numbers_that_label_the_runs_of_a_table_are_not_counts)
{
	assert_counts(must_import(save_text("a.xyz", "1\n" SQUARE "20\n" SQUARE)), 0, 0, 8);
	assert_counts(must_import(save_text("a.xyz", "Survey 2024\n" SQUARE "20\n")), 0, 0, 4);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_with_counts_is_refused_at_every_cut),
		cmocka_unit_test(a_vtk_file_is_refused_at_every_cut_within_a_section),
		cmocka_unit_test(a_file_with_a_closing_word_is_refused_at_every_cut),
		cmocka_unit_test(numbers_that_label_the_runs_of_a_table_are_not_counts),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
