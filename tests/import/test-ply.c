#include <stdio.h>

#include "support/imported.h"
#include "support/test.h"

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define TEXT(count) "ply\nformat ascii 1.0\nelement vertex " #count "\n" XYZ
#define ONE_FACE TEXT(3) "element face 1\n" CORNERS "end_header\n0 0 0\n1 0 0\n0 1 0\n"

enum encoding {
	ASCII,
	LITTLE,
	BIG
};

static void put(struct bytes *bytes, enum encoding encoding, const char *types,
		const double *values)
{
	for (size_t i = 0; types[i]; i++) {
		if (encoding == ASCII)
			bytes_print(bytes, "%.17g%s", values[i], types[i + 1] ? " " : "\n");
		else
			bytes_put(bytes, types[i], &values[i], 1);
	}
}

#define PUT(types, ...) put(&bytes, encoding, types, (const double[]){ __VA_ARGS__ })

/* Unit squares in a row, far away. Every seventh is a quad and the rest are half there. */
static struct bytes ribbon(enum encoding encoding, int length)
{
	static const char *const formats[] = { "ascii", "binary_little_endian",
					       "binary_big_endian" };
	struct bytes bytes = { .big_endian = encoding == BIG };

	bytes_print(
		&bytes,
		"ply\nformat %s 1.0\nelement camera 1\nproperty list uchar float view\n"
		"element vertex %d\nproperty short z\nproperty double x\nproperty uint8 quality\n"
		"property float32 y\nelement face %d\nproperty list ushort uint vertex_index\n"
		"property list uchar float texcoord\n" RGB("uchar") "end_header\n",
		formats[encoding], 2 * length + 2, length);
	PUT("bff", 2, 0.5, 0.5);
	for (int i = 0; i <= length; i++) {
		PUT("hdbf", -3, 1e9 + i, 9, 0);
		PUT("hdbf", -3, 1e9 + i, 9, 1);
	}
	for (int i = 0; i < length; i++) {
		double v = 2 * i;

		if (i % 7 == 0)
			PUT("hiiiibfbbb", 4, v, v + 2, v + 3, v + 1, 1, 0.5, i % 256, 2, 3);
		else
			PUT("hiiibbbb", 3, v, v + 2, v + 3, 0, i % 256, 2, 3);
	}
	return bytes;
}

TEST(every_encoding_gives_the_same_across_many_blocks)
{
	for (enum encoding encoding = ASCII; encoding <= BIG; encoding++) {
		struct bytes bytes = ribbon(encoding, 21000);
		const struct imported *model = must_import(save_bytes("a.ply", &bytes));

		assert_counts(model, 24000, 0, 0);
		assert_near(total_area(model), 12000, 1e-6);
		assert_vec3(model->bounds.max, 1e9 + 21000, 1, -3);
		for (size_t i = 0; i < model->drawn.count; i++) {
			const struct drawn *drawn = &model->drawn.items[i];

			assert_rgb8(drawn->color[0], (int)(drawn->at[0].x - 1e9) % 256, 2, 3);
			assert_int_equal(!!(drawn->flags & TRIANGLE_CONTINUES_FACET), i % 8 == 1);
		}
	}
}

TEST(binary_data_starts_right_after_any_line_end)
{
	static const char *const ends[] = { "\n", "\r\n", "\r" };

	for (size_t i = 0; i < ARRAY_LENGTH(ends); i++) {
		const char *const lines[] = { "ply",
					      "format binary_little_endian 1.0",
					      "",
					      "element vertex 1",
					      "property uchar x",
					      "property uchar y",
					      "property uchar z",
					      "end_header" };
		struct bytes bytes = { 0 };

		for (size_t j = 0; j < ARRAY_LENGTH(lines); j++)
			bytes_print(&bytes, "%s%s", lines[j], ends[i]);
		BYTES_PUT(&bytes, 'b', '\n', '\r', ' ');
		assert_vec3(must_import(save_bytes("a.ply", &bytes))->bounds.min, 10, 13, 32);
	}
}

TEST(vertices_without_faces_are_a_cloud_with_colours_in_any_range)
{
	static const char *const files[] = {
		TEXT(2) RGB("uchar") "element face 0\n" CORNERS
				     "end_header\n0 0 0 255 51 0\n1 1 1 0 0 1\n",
		TEXT(2) RGB("ushort") "end_header\n0 0 0 65535 13107 0\n1 1 1 0 0 257\n",
		TEXT(2) RGB("float") "end_header\n0 0 0 1.0001 0.2 0\n1 1 1 0 0 0.004\n",
		TEXT(2) RGB("float") "end_header\n0 0 0 255 51 0\n1 1 1 0 0 1\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		const struct imported *cloud = must_import(save_text("a.ply", files[i]));

		assert_counts(cloud, 0, 0, 2);
		assert_rgb8(cloud->drawn.items[0].color[0], 255, 51, 0);
		assert_rgb8(cloud->drawn.items[1].color[0], 0, 0, 1);
	}
}

TEST(a_far_scan_that_starts_with_missing_vertices_keeps_its_precision)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, TEXT(1003) "end_header\n");
	for (int i = 0; i < 1000; i++)
		bytes_print(&bytes, "0 0 0\n");
	bytes_print(&bytes, "500000.01 4000000.02 1\n500001 4000001 2\n500002 4000000 3\n");

	const struct imported *cloud = must_import(save_bytes("a.ply", &bytes));

	assert_vec3(cloud->drawn.items[1000].at[0], 500000.01, 4000000.02, 1);
	assert_near(vec3_length(cloud->drawn.items[0].at[0]), 0, 0.25);
}

TEST(a_cloud_whose_normals_are_all_zero_has_none)
{
	const char *file = TEXT(1) "property float nx\nproperty float ny\nproperty float "
				   "nz\nend_header\n1 2 3 0 0 0\n";

	assert_null(must_import(save_text("a.ply", file))->drawn.items[0].mesh->normals);
}

TEST(edges_have_their_colours_and_unused_vertices_are_dropped)
{
	const struct imported *model = must_import(save_text(
		"a.ply", TEXT(5) "element face 1\n" CORNERS
				 "element edge 2\nproperty int vertex1\nproperty int vertex2\n" RGB(
					 "uchar") "end_header\n0 0 0\n99 99 99\n1 0 0\n0 1 0\n0 0 "
						  "2\n3 0 2 3\n0 4 1 2 3\n4 2 4 5 6\n"));

	assert_counts(model, 1, 2, 0);
	assert_vec3(model->bounds.max, 1, 1, 2);
	assert_rgb8(model->drawn.items[0].color[1], 1, 2, 3);
	assert_rgb8(model->drawn.items[1].color[0], 4, 5, 6);
	assert_vec3(model->drawn.items[1].at[1], 1, 0, 0);
}

TEST(face_colours_show_where_vertex_colours_are_all_alike)
{
	char file[] = TEXT(3) RGB("uchar") "element face 1\n" CORNERS RGB(
		"uchar") "end_header\n0 0 0 9 9 9\n1 0 0 9 9 9\n0 1 0 9 9 ?\n3 0 1 2 4 5 6\n";
	size_t blank = strcspn(file, "?");

	file[blank] = '9';
	assert_rgb8(must_import(save_text("a.ply", file))->drawn.items[0].color[2], 4, 5, 6);
	file[blank] = '8';
	assert_rgb8(must_import(save_text("a.ply", file))->drawn.items[0].color[2], 9, 9, 8);
}

TEST(strips_restart_and_keep_their_winding)
{
	const struct imported *model = must_import(save_text(
		"a.ply", TEXT(4) "element tristrips 1\n" CORNERS
				 "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 2\n"));

	assert_counts(model, 3, 0, 0);
	ARRAY_FOR_EACH (drawn, &model->drawn)
		assert_vec3(drawn->normal[0], 0, 0, 1);
}

TEST(untidy_text_reads_the_same)
{
	const struct imported *model = must_import(save_text(
		"a.ply", "\xef\xbb\xbfPLY\r\nFORMAT  ASCII 1.0\r\ncomment C:\\\r\nMade by "
			 "hand\r\n\r\nELEMENT\tVERTEX 3\r\n" XYZ "element face 2\n" CORNERS
			 "END_HEADER \r\n\r\n 0 0 0 \r\n+1.\t0 0\r\n0 1E0 0\r\n\r\n0\n3.0 0 1 2"));

	assert_counts(model, 1, 0, 0);
	assert_near(total_area(model), 0.5, 0);
}

TEST(bad_text_names_line_and_column)
{
	static const char *const cases[][2] = {
		{ "solid\n", "a.ply:1:1: expected \"ply\"" },
		{ "ply\nformat morse\n", "a.ply:2:8: expected ascii, binary_little_endian or" },
		{ "ply\nend_header\n", "a.ply:2:1: the header has no \"format\"" },
		{ "ply\nproperty int x\n", "a.ply:2:10: a property comes before any element" },
		{ TEXT(-1), "a.ply:3:16: expected a count" },
		{ TEXT(1), "a.ply:7:1: the header has no \"end_header\"" },
		{ TEXT(1) "property quad w\n", "a.ply:7:10: expected a type" },
		{ TEXT(1) "element vertex 1\n", "a.ply:7:9: the vertices are declared twice" },
		{ TEXT(0) "end_header\n", "a.ply: there is no geometry" },
		{ TEXT(0) "element face 1\nend_header\n",
		  "a.ply:7:14: the element lacks the list" },
		{ TEXT(99999999999) "end_header\n0 0 0\n",
		  "a.ply:3:16: the file is too short for" },
		{ TEXT(1) "end_header\n0 inf 0\n", "a.ply:8:1: a coordinate is not a finite" },
		{ TEXT(2) "end_header\n0 0\n0 0 0 0\n",
		  "a.ply:8:4: expected a number, but the line ends" },
		{ TEXT(1) "end_header\n0 0 0 0\n", "a.ply:8:7: expected no more numbers" },
		{ TEXT(1) "end_header\n0 0 0\n0 0 0\n", "a.ply:9:1: expected no more records" },
		{ ONE_FACE, "a.ply:13:1: the file ends after 0 of an element's 1 records" },
		{ ONE_FACE "3 0 1 3\n", "a.ply:13:1: vertex index 3 is out of range" },
		{ ONE_FACE "3 0 1 -1\n", "a.ply:13:1: vertex index -1 is out of range" },
		{ ONE_FACE "3 0 1 x\n", "a.ply:13:7: expected a number, but found \"x\"" },
		{ ONE_FACE "3 0 1\n", "a.ply:13:6: expected a number, but the line ends" },
		{ ONE_FACE "-3 0 1 2\n", "a.ply:13:1: a list cannot have -3 items" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.ply", cases[i][0]), cases[i][1]);
}

TEST(bad_binary_names_the_byte)
{
	const size_t last_record_size = 18;
	struct bytes bytes = ribbon(LITTLE, 2);
	size_t size = bytes.data.count;
	char expected[100];

	bytes.data.items[size - last_record_size + 2] = 6;
	snprintf(expected, sizeof(expected), "a.ply: byte %zu: vertex index 6 is out of range",
		 size - last_record_size);
	assert_refused(save_bytes("a.ply", &bytes), expected);

	bytes = ribbon(LITTLE, 2);
	snprintf(expected, sizeof(expected), "a.ply: byte %zu: the file ends after 1 of",
		 --bytes.data.count);
	assert_refused(save_bytes("a.ply", &bytes), expected);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_encoding_gives_the_same_across_many_blocks),
		cmocka_unit_test(binary_data_starts_right_after_any_line_end),
		cmocka_unit_test(vertices_without_faces_are_a_cloud_with_colours_in_any_range),
		cmocka_unit_test(a_far_scan_that_starts_with_missing_vertices_keeps_its_precision),
		cmocka_unit_test(a_cloud_whose_normals_are_all_zero_has_none),
		cmocka_unit_test(edges_have_their_colours_and_unused_vertices_are_dropped),
		cmocka_unit_test(face_colours_show_where_vertex_colours_are_all_alike),
		cmocka_unit_test(strips_restart_and_keep_their_winding),
		cmocka_unit_test(untidy_text_reads_the_same),
		cmocka_unit_test(bad_text_names_line_and_column),
		cmocka_unit_test(bad_binary_names_the_byte),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
