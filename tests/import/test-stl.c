#include "support/imported.h"
#include "support/test.h"

#define FACET(a, b, c)                                                          \
	"facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c \
	"\nendloop\nendfacet\n"
#define TRIANGLE FACET("0 0 0", "1 0 0", "0 1 0")

/* The unit square, in which one coordinate is `x`. */
static struct bytes binary_square(const char *header, double count, double x)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "%-80s", header);
	BYTES_PUT(&bytes, 'i', count);
	BYTES_PUT(&bytes, 'f', NAN, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0);
	BYTES_PUT(&bytes, 'h', 0);
	BYTES_PUT(&bytes, 'f', 1, 0, 0, 0, 0, 0, x, 1, 0, 0, 1, 0);
	BYTES_PUT(&bytes, 'h', 0);
	return bytes;
}

TEST(binary_is_welded_whatever_its_header_and_tail)
{
	for (int i = 0; i < 4; i++) {
		struct bytes bytes = binary_square(i & 1 ? "solid square" : "", 2, 1);

		bytes_print(&bytes, "%s", i & 2 ? "\r\n" : "");

		const struct imported *square = must_import(save_bytes("a.STL", &bytes));

		assert_counts(square, 2, 0, 0);
		assert_near(total_area(square), 1, 0);
		assert_int_equal(square->drawn.items[0].mesh->vertex_count, 4);
		assert_vec3(square->drawn.items[1].normal[0], 0, 0, 1);
	}
}

TEST(solids_are_named_parts)
{
	const struct imported *model = must_import(
		save_text("a.stl", "solid left arm \n" TRIANGLE
				   "endsolid\nsolid leg\n" TRIANGLE TRIANGLE "endsolid leg"));

	assert_counts(model, 3, 0, 0);
	assert_string_equal(model->parts, "left arm()leg()");
}

TEST(untidy_text_reads_the_same)
{
	const struct imported *model = must_import(save_text(
		"a.stl",
		"\xef\xbb\xbf\r\n SOLID\r\n\r\nFacet Normal -1.#IND00 nan 0\r\tOUTER  LOOP\n"
		"VERTEX\t+0. -0 .0\nvertex 1E+000 0 0  \nvertex 0 10e-1 0\nENDLOOP\nENDFACET\nEnd "
		"Solid\n\n"));

	assert_counts(model, 1, 0, 0);
	assert_near(total_area(model), 0.5, 0);
}

TEST(a_far_model_keeps_its_millimetres)
{
	const struct imported *model =
		must_import(save_text("a.stl", "solid\n" FACET("5600000.001 0 0", "5600000.002 0 0",
							       "5600000 0.003 0") "endsolid\n"));

	assert_vec3(model->drawn.items[0].at[1], 5600000.002, 0, 0);
}

TEST(bad_binary_names_the_byte)
{
	struct bytes bytes = binary_square("solid", 3, 1);

	assert_refused(
		save_bytes("a.stl", &bytes),
		"a.stl: byte 80: the header counts 3 triangles, but the file has room for 2");
	bytes = binary_square("", 4e9, 1);
	assert_refused(save_bytes("a.stl", &bytes), "a.stl: byte 80: the header counts 4000000000");
	bytes = binary_square("", 2, NAN);
	assert_refused(save_bytes("a.stl", &bytes),
		       "a.stl: byte 158: a coordinate is not a finite");
	bytes = binary_square("", 2, 1);
	bytes.data.count = 83;
	assert_refused(save_bytes("a.stl", &bytes),
		       "a.stl: byte 83: the file ends within the header");
}

TEST(bad_text_names_line_and_column)
{
	static const char *const cases[][2] = {
		{ "ply\n", "a.stl:1:1: expected \"solid\"" },
		{ "solid\nendsolid\n", "a.stl: there is no geometry" },
		{ "solid\n" TRIANGLE, "a.stl:9:1: the file ends before \"endsolid\"" },
		{ "solid\nfacet\nvertex 1 2", "a.stl:3:11: expected a number, but the file ends" },
		{ "solid\r\nfacet\r\nvertex 1 nan 2\r\n",
		  "a.stl:3:10: a coordinate is not a finite" },
		{ "solid\nfacet\nvertex 1,5 0 2\n",
		  "a.stl:3:8: expected a number, but found \"1,5\"" },
		{ "solid\nfacet\nvertex 1 0 2 3\n", "a.stl:3:14: expected the end of the line" },
		{ "solid\nfacet\nvertex 1 0 2\nendfacet\n", "a.stl:4:1: the facet has 1 vertices" },
		{ "solid\nvertex 1 0 2\n", "a.stl:2:1: expected \"facet\"" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.stl", cases[i][0]), cases[i][1]);
}

static const struct drawn *import_attributes(const char *header, int first, int second)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "%-80s", header);
	BYTES_PUT(&bytes, 'i', 2);
	for (int i = 0; i < 2; i++) {
		BYTES_PUT(&bytes, 'f', 0, 0, 0, 0, 0, i, 1, 0, i, 0, 1, i);
		BYTES_PUT(&bytes, 'h', i == 0 ? first : second);
	}
	return must_import(save_bytes("a.stl", &bytes))->drawn.items;
}

TEST(colours_follow_viscam_or_magics)
{
	static const struct {
		const char *header;
		int attributes[2];
		struct rgba8 colors[2];
	} cases[] = {
		{ "VisCAM", { 0xfc00, 0x801f }, { { 255, 0, 0, 255 }, { 0, 0, 255, 255 } } },
		{ "COLOR=\1\2\3\xff",
		  { 0x001f, 0x8000 },
		  { { 255, 0, 0, 255 }, { 1, 2, 3, 255 } } },
		{ "COLOR=\1\2\3\xff", { 0x03e0, 0 }, { { 0, 255, 0, 255 }, { 0, 0, 0, 255 } } },
		{ "COLOR=\1\2\3\xff", { 0, 0 }, { { 1, 2, 3, 255 }, { 1, 2, 3, 255 } } },
		{ "COLOR=\1\2\3\xff",
		  { 0x801f, 0xfc00 },
		  { { 255, 0, 0, 255 }, { 0, 0, 255, 255 } } },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		const struct drawn *drawn = import_attributes(
			cases[i].header, cases[i].attributes[0], cases[i].attributes[1]);

		for (int facet = 0; facet < 2; facet++)
			assert_memory_equal(&drawn[facet].color[0], &cases[i].colors[facet],
					    sizeof(struct rgba8));
	}
	assert_null(import_attributes("padded with spaces", 0x2020, 0x2020)->mesh->facet_colors);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(binary_is_welded_whatever_its_header_and_tail),
		cmocka_unit_test(solids_are_named_parts),
		cmocka_unit_test(untidy_text_reads_the_same),
		cmocka_unit_test(a_far_model_keeps_its_millimetres),
		cmocka_unit_test(bad_binary_names_the_byte),
		cmocka_unit_test(bad_text_names_line_and_column),
		cmocka_unit_test(colours_follow_viscam_or_magics),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
