#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

#include "support/imported.h"
#include "support/test.h"

#define ARRAY_OF(attributes, text) "<DataArray " attributes " format='ascii'>" text "</DataArray>"
#define POINTS(text) "<Points>" ARRAY_OF("type='Float32' NumberOfComponents='3'", text) "</Points>"
#define CELLS(corners, ends)                                  \
	ARRAY_OF("type='Int32' Name='connectivity'", corners) \
	ARRAY_OF("type='Int64' Name='offsets'", ends)
#define PIECE(points, data)                                                                 \
	"<Piece NumberOfPoints='3' NumberOfPolys='1'>" data POINTS(points) "<Polys>" CELLS( \
		"0 1 2", "3") "</Polys></Piece>"
#define HEAT(text) "<PointData>" ARRAY_OF("type='Float64' Name='heat'", text) "</PointData>"
#define FILE_OF(pieces) "<VTKFile type='PolyData'><PolyData>" pieces "</PolyData></VTKFile>"
#define FLAT "0 0 0 1 0 0 0 1 0"

enum placement {
	INLINE,
	APPENDED_BASE64,
	APPENDED_RAW,
	PLACEMENT_COUNT
};
enum compression {
	PLAIN,
	ZLIB,
	LZ4,
	LZMA,
	COMPRESSION_COUNT
};

struct writer {
	enum placement placement;
	enum compression compression;
	bool big_endian, wide_header, header_apart;
	size_t block_size;
	struct bytes file, appended;
};

static void put_encoded(struct writer *writer, struct bytes *from)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	struct bytes *to = writer->placement == INLINE ? &writer->file : &writer->appended;
	size_t size = from->data.count;

	if (writer->placement == APPENDED_RAW)
		ARRAY_APPEND(&to->data, from->data.items, size);
	ARRAY_PUSH(&from->data, 0);
	for (size_t bit = 0; writer->placement != APPENDED_RAW && (bit < 8 * size || bit % 24);
	     bit += 6) {
		const uint8_t *at = &from->data.items[MIN(bit / 8, size - 1)];
		int digit = (at[0] << 8 | at[1]) >> (10 - bit % 8) & 63;

		ARRAY_PUSH(&to->data, (uint8_t)(bit < 8 * size ? digits[digit] : '='));
	}
	ARRAY_FINISH(&from->data);
}

static void put_word(const struct writer *writer, struct bytes *header, size_t value)
{
	if (writer->wide_header && writer->big_endian)
		BYTES_PUT(header, 'i', 0);
	BYTES_PUT(header, 'i', (double)value);
	if (writer->wide_header && !writer->big_endian)
		BYTES_PUT(header, 'i', 0);
}

static size_t pack(enum compression compression, const uint8_t *block, size_t size, uint8_t *packed,
		   size_t room)
{
	uLongf deflated = room;
	size_t used = 0;

	if (compression == LZ4)
		return (size_t)LZ4_compress_default((const char *)block, (char *)packed, (int)size,
						    (int)room);
	if (compression == ZLIB)
		return compress2(packed, &deflated, block, size, 1) == Z_OK ? deflated : 0;
	assert_int_equal(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, NULL, block, size, packed,
						 &used, room),
			 LZMA_OK);
	return used;
}

static void put_blocks(const struct writer *writer, struct bytes *header, struct bytes *data)
{
	size_t size = data->data.count, whole = writer->block_size, room = 2 * whole + 256;
	struct bytes packed = { .big_endian = data->big_endian };

	put_word(writer, header, (size + whole - 1) / whole);
	put_word(writer, header, whole);
	put_word(writer, header, size % whole);
	for (size_t at = 0; at < size; at += whole) {
		size_t used = pack(writer->compression, data->data.items + at,
				   MIN(whole, size - at), ARRAY_EXTEND(&packed.data, room), room);

		packed.data.count -= room - used;
		put_word(writer, header, used);
	}
	ARRAY_FINISH(&data->data);
	*data = packed;
}

static void put_array(struct writer *writer, const char *attributes, struct bytes *data)
{
	struct bytes header = { .big_endian = writer->big_endian };

	bytes_print(&writer->file, "<DataArray %s format='%s' offset='%zu'>\n ", attributes,
		    writer->placement == INLINE ? "binary" : "appended",
		    writer->appended.data.count);
	if (writer->compression == PLAIN)
		put_word(writer, &header, data->data.count);
	else
		put_blocks(writer, &header, data);
	if (writer->header_apart)
		put_encoded(writer, &header);
	ARRAY_APPEND(&header.data, data->data.items, data->data.count);
	ARRAY_FINISH(&data->data);
	put_encoded(writer, &header);
	bytes_print(&writer->file, "\n</DataArray>\n");
}

/* One polyline through (i, 1, -i). */
static struct bytes write_line(struct writer writer, int count)
{
	static const char *const compressors[] = { "", "vtkZLibDataCompressor",
						   "vtkLZ4DataCompressor",
						   "vtkLZMADataCompressor" };
	struct bytes data = { .big_endian = writer.big_endian };

	bytes_print(
		&writer.file,
		"<VTKFile type='PolyData' byte_order='%sEndian' header_type='UInt%d' "
		"compressor='%s'><PolyData><Piece NumberOfPoints='%d' NumberOfLines='1'><Points>",
		writer.big_endian ? "Big" : "Little", writer.wide_header ? 64 : 32,
		compressors[writer.compression], count);
	for (int i = 0; i < count; i++)
		BYTES_PUT(&data, 'f', i, 1, -i);
	put_array(&writer, "type='Float32' NumberOfComponents='3'", &data);
	bytes_print(&writer.file, "</Points><Lines>");
	for (int i = 0; i < count; i++)
		BYTES_PUT(&data, 'i', i);
	put_array(&writer, "type='Int32' Name='connectivity'", &data);
	BYTES_PUT(&data, 'h', count);
	put_array(&writer, "type='UInt16' Name='offsets'", &data);
	bytes_print(&writer.file, "</Lines></Piece></PolyData><AppendedData encoding='%s'>\n _",
		    writer.placement == APPENDED_RAW ? "raw" : "base64");
	ARRAY_APPEND(&writer.file.data, writer.appended.data.items, writer.appended.data.count);
	ARRAY_FINISH(&writer.appended.data);
	bytes_print(&writer.file, "\n</AppendedData></VTKFile>\n");
	return writer.file;
}

static void assert_line_is_read(struct writer writer, int count)
{
	struct bytes bytes = write_line(writer, count);
	const struct imported *model = must_import(save_bytes("a.vtp", &bytes));

	assert_counts(model, 0, (size_t)count - 1, 0);
	for (int i = 1; i < count; i++)
		assert_vec3(model->drawn.items[i - 1].at[1], i, 1, -i);
}

TEST(every_encoding_gives_the_same_line)
{
	for (unsigned i = 0; i < 8 * PLACEMENT_COUNT * COMPRESSION_COUNT; i++)
		assert_line_is_read((struct writer){ i / 8 % PLACEMENT_COUNT,
						     i / 8 / PLACEMENT_COUNT, i & 1, i & 2, i & 4,
						     .block_size = 30 },
				    5);
}

TEST(batches_need_not_start_where_blocks_do)
{
	assert_line_is_read((struct writer){ .placement = INLINE }, 50000);
	assert_line_is_read((struct writer){ APPENDED_BASE64, ZLIB, .block_size = 10001 }, 50000);
	assert_line_is_read((struct writer){ APPENDED_RAW, LZ4, .block_size = 250001 }, 50000);
}

TEST(pieces_share_one_range_and_one_may_lack_the_array)
{
	const struct imported *model = must_import(
		save_text("a.vtp", FILE_OF(PIECE(FLAT, HEAT("1 2 3")) PIECE("0 0 1 2 0 1 0 2 1", "")
						   PIECE(FLAT, HEAT("4 5 9")))));

	assert_near(total_area(model), 3, 0);
	assert_legend(model, "heat", 1, 9);
	assert_rgb8(model->drawn.items[1].color[0], 128, 128, 128);
	assert_memory_equal(&model->drawn.items[2].color[1], &model->model.legend.colors[128], 4);
}

TEST(the_writers_choice_comes_first_and_bytes_are_colours)
{
	const struct imported *model = must_import(save_text(
		"a.vtp",
		FILE_OF(PIECE(FLAT, HEAT("1 2 3") "<CellData Scalars='paint'>" ARRAY_OF(
					    "type='UInt8' Name='paint' NumberOfComponents='4'",
					    "9 8 7 255") "</CellData>"))));

	assert_rgb8(model->drawn.items[0].color[0], 9, 8, 7);
	assert_int_equal(model->model.legend.color_count, 0);
}

TEST(an_unstructured_grid_shows_its_surface)
{
	save_text("a.vtu", "<VTKFile type='UnstructuredGrid'><UnstructuredGrid>"
			   "<Piece NumberOfPoints='4' NumberOfCells='1'>" POINTS(
				   FLAT " 0 0 1") "<Cells>" CELLS("0 1 2 3", "4")
				   ARRAY_OF("type='UInt8' Name='types'",
					    "10") "</Cells></Piece></UnstructuredGrid></VTKFile>");
	assert_near(total_area(must_import("a.vtu")), 1.5 + sqrt(3) / 2, 1e-6);
}

TEST(data_that_are_cut_short_or_damaged_are_refused)
{
	for (int i = 0; i < 2; i++) {
		struct bytes bytes =
			write_line((struct writer){ APPENDED_RAW, ZLIB, .block_size = 4096 }, 500);

		bytes.data.items[1000] ^= 0xff;
		bytes.data.count = i ? 900 : bytes.data.count;
		assert_refused(save_bytes("a.vtp", &bytes), "a.vtp: byte ");
	}
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "<svg/>", "a.vtp:1:1: expected <VTKFile>" },
		{ "<VTKFile type='ImageData'/>", "a.vtp:1:1: the type is \"ImageData\"" },
		{ "<VTKFile type='PolyData' compressor='x'/>", "a.vtp:1:1: the compressor \"x\"" },
		{ FILE_OF(PIECE(FLAT "\n\n", "") "\n<"), "a.vtp:4:2: bad XML" },
		{ FILE_OF(PIECE("\n0 0 0 1 0 0 0 1\n", "")), "a.vtp:3:1: expected a number" },
		{ FILE_OF("\n<Piece NumberOfPoints='250000001'/>"),
		  "a.vtp:2:1: NumberOfPoints must" },
		{ FILE_OF("<Piece NumberOfPolys='1'>\n</Piece>"), "a.vtp:2:1: <Polys> needs" },
		{ FILE_OF("<Piece NumberOfPoints='9000000'>" POINTS("\n0") "</Piece>"),
		  "a.vtp:2:1: the data expand past" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.vtp", cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_encoding_gives_the_same_line),
		cmocka_unit_test(batches_need_not_start_where_blocks_do),
		cmocka_unit_test(pieces_share_one_range_and_one_may_lack_the_array),
		cmocka_unit_test(the_writers_choice_comes_first_and_bytes_are_colours),
		cmocka_unit_test(an_unstructured_grid_shows_its_surface),
		cmocka_unit_test(data_that_are_cut_short_or_damaged_are_refused),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
