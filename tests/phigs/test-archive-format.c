/*
 * Version 1 of the format, from docs/archives.md. These files must open in every release: if a
 * change makes this test fail, give the changed element a new kind, and leave the samples alone.
 */
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "phigs/archive/codec.h"
#include "phigs/archive/load.h"
#include "phigs/element.h"
#include "phigs/state.h"
#include "scene/traverse.h"
#include "support/labels.h"
#include "support/program.h"
#include "support/random.h"
#include "support/test.h"

/* clang-format off */
static const unsigned char example[] = {
	0x89,0x56,0x50,0x41,0x0d,0x0a,0x1a,0x0a,0x01,0x00,0x00,0x00, /* Magic, version 1 */
	0xcc,0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x22,0xc9,0xf3,0x47, /* 204 bytes settled, checksum */
	0xa8,0x00,0x00,0x00,0x00,0x00,0x00,0x00,                     /* A transaction, 168 bytes */
	0x02,0x00,0x00,0x00,0x44,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* A structure, 68 bytes */
	0x07,0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* Id 7, no name */
	0x07,0x10,0x00,0x00,0x18,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* Text, 24 bytes */
	0x00,0x00,0x00,0x00,0x02,0x00,0x00,0x00,0x02,0x00,0x00,0x00, /* The three counts */
	0x00,0x00,0x00,0x3f,0x00,0x00,0x80,0x3e,0x48,0x69,0x00,0x00, /* 0.5, 0.25, "Hi" */
	0x01,0x00,0x00,0x00,0x08,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* An execution, 8 bytes */
	0x01,0x00,0x00,0x00,0x01,0x00,0x00,0x00,                     /* Of a part */
	0x01,0x00,0x00,0x00,0x1c,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* Mesh 0, 28 bytes */
	0x01,0x00,0x00,0x00,0x00,0x00,0x00,0x00,                     /* Points, no optional arrays */
	0x01,0x00,0x00,0x00,0x01,0x00,0x00,0x00,                     /* 1 vertex, 1 primitive */
	0x00,0x00,0x00,0x00,0x00,0x00,0x80,0x3f,0x00,0x00,0x00,0xc0, /* 0, 1, -2 */
	0x02,0x00,0x00,0x00,0x24,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* A structure, 36 bytes */
	0x01,0x00,0x00,0x00,0x01,0x00,0x00,0x00,                     /* The part */
	0x03,0x00,0x00,0x00,0x64,0x6f,0x74,0x00,                     /* Named "dot" */
	0x02,0x00,0x00,0x00,0x08,0x00,0x00,0x00,0x00,0x00,0x00,0x00, /* A mesh element, 8 bytes */
	0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00,                     /* Mesh 0 */
	0x4e,0x3a,0xbb,0x08,                                         /* Checksum */
};
/* clang-format on */

static struct {
	unsigned char bytes[16384];
	size_t size;
} file;

static void write_file(const char *name)
{
	remove(name); /* Overwriting would wait for the disk. */

	FILE *stream = fopen(name, "wb");

	assert_non_null(stream);
	assert_int_equal(fwrite(file.bytes, 1, file.size, stream), file.size);
	fclose(stream);
}

static void assert_file_is(const char *name, const unsigned char *expected, size_t size)
{
	static unsigned char bytes[sizeof(file.bytes)];
	FILE *stream = fopen(name, "rb");

	assert_non_null(stream);
	assert_int_equal(fread(bytes, 1, sizeof(bytes), stream), size);
	fclose(stream);
	assert_memory_equal(bytes, expected, size);
}

static void start_from_example(void)
{
	memcpy(file.bytes, example, sizeof(example));
	file.size = sizeof(example);
}

static void set_word(size_t at, uint32_t word)
{
	for (size_t i = 0; i < 4; i++)
		file.bytes[at + i] = (unsigned char)(word >> 8 * i);
}

static void add_word(uint32_t word)
{
	set_word(file.size, word);
	file.size += 4;
}

/* For a file of one transaction. */
static void seal(void)
{
	set_word(12, (uint32_t)file.size);
	set_word(20, (uint32_t)crc32_z(0, file.bytes, 20));
	set_word(24, (uint32_t)file.size - 36);
	set_word(file.size - 4, (uint32_t)crc32_z(0, file.bytes + 24, file.size - 28));
}

/* The message, or NULL if the file opens. What opens is traversed and unpacked. */
static const char *complaint(void)
{
	static struct error error;
	struct measurements measured;
	struct store *store;
	int64_t root;

	write_file("damaged");
	if (!archive_load("damaged", &store, &root, &error)) {
		assert_memory_equal(error.message, "damaged: byte ", 14);
		return error.message;
	}
	traverse_measure(&(struct network){ store, &root, 1 }, &measured, &error);
	store_destroy(store);
	popen_ar_file(1, "damaged");
	pret_all_structs(1);
	pclose_ar_file(1);
	elements_of(7);
	pdel_all_structs();
	return NULL;
}

/* Retrieves the file, and checks that archiving it afresh gives the same bytes. */
static void retrieve_and_compare(void)
{
	const char *refusal = complaint();

	assert_string_equal(refusal ? refusal : "", "");
	write_file("given");
	remove("again");
	popen_ar_file(1, "given");
	popen_ar_file(2, "again");
	pret_all_structs(1);
	par_structs(2, INTS(7));
	pclose_ar_file(2);
	assert_int_equal(take_error(), 0);
	assert_file_is("again", file.bytes, file.size);
}

TEST(the_documents_example_opens)
{
	struct measurements measured;
	struct error problem;
	Pelem_data *data;
	Pint error;

	start_from_example();
	retrieve_and_compare();
	pinq_elem_content(7, 1, answers, &error, &data);
	assert_string_equal(data->text.char_string, "Hi");
	assert_near(data->text.pos.y, 0.25, 0);
	popen_struct(7);
	pdel_elem_range(1, 1);
	assert_true(traverse_measure(&(struct network){ phigs.store, &(int64_t){ 7 }, 1 },
				     &measured, &problem));
	assert_int_equal(measured.points, 1);
	assert_near(measured.bounds.min.z, -2, 0);
	assert_string_equal(structure_name(structure_execution(phigs.open_structure, 0)->child),
			    "dot");
}

/* Every kind. */

#define SQUARE "0 0 0 1 0 0 0 1 0 1 1 0"
#define MATRIX "1 0 0 0 0 1 0 0 0 0 1 0 5 6 7 1"

/* Kinds from `first` to `last`, less 0x1000, and the type of the first. */
static const struct sample {
	uint32_t first, last;
	Pelem_type type;
	const char *ints, *reals, *chars;
} samples[] = {
	{ 2, 5, PELEM_POLYLINE3, "", SQUARE, "" },
	{ 6, 6, PELEM_TEXT3, "", "0 0 0 1 0 0 0 1 0", "words" },
	{ 7, 7, PELEM_TEXT, "", "0 0", "words" },
	{ 8, 8, PELEM_ANNO_TEXT_REL3, "", "0 0 0 .1 0 0", "note" },
	{ 9, 9, PELEM_ANNO_TEXT_REL, "", "0 0 .1 0", "note" },
	{ 10, 11, PELEM_FILL_AREA3, "", SQUARE, "" },
	{ 12, 12, PELEM_FILL_AREA_SET3, "3 4", SQUARE, "" },
	{ 13, 13, PELEM_FILL_AREA_SET, "3 6", SQUARE, "" },
	{ 14, 14, PELEM_CELL_ARRAY3, "2 1 3 4", "0 0 0 1 0 0 0 1 0", "" },
	{ 15, 15, PELEM_CELL_ARRAY, "1 2 3 4", "0 0 1 1", "" },
	{ 16, 17, PELEM_GDP3, "-1", SQUARE, "" },
	{ 18, 23, PELEM_LINE_IND, "1", "", "" },
	{ 24, 24, PELEM_LINEWIDTH, "", "2", "" },
	{ 25, 26, PELEM_LINE_COLR_IND, "2", "", "" },
	{ 27, 27, PELEM_MARKER_SIZE, "", "2", "" },
	{ 28, 30, PELEM_MARKER_COLR_IND, "2", "", "" },
	{ 31, 32, PELEM_CHAR_EXPAN, "", "2", "" },
	{ 33, 33, PELEM_TEXT_COLR_IND, "2", "", "" },
	{ 34, 34, PELEM_CHAR_HT, "", "2", "" },
	{ 35, 35, PELEM_CHAR_UP_VEC, "", "1 1", "" },
	{ 36, 36, PELEM_TEXT_PATH, "3", "", "" },
	{ 37, 37, PELEM_TEXT_ALIGN, "3 5", "", "" },
	{ 38, 38, PELEM_ANNO_CHAR_HT, "", "2", "" },
	{ 39, 39, PELEM_ANNO_CHAR_UP_VEC, "", "1 1", "" },
	{ 40, 40, PELEM_ANNO_PATH, "3", "", "" },
	{ 41, 41, PELEM_ANNO_ALIGN, "3 5", "", "" },
	{ 42, 47, PELEM_ANNO_STYLE, "1", "", "" },
	{ 48, 48, PELEM_EDGEWIDTH, "", "2", "" },
	{ 49, 49, PELEM_EDGE_COLR_IND, "2", "", "" },
	{ 50, 50, PELEM_PAT_SIZE, "", "1 2", "" },
	{ 51, 51, PELEM_PAT_REF_POINT_VECS, "", "0 0 0 1 0 0 0 1 0", "" },
	{ 52, 52, PELEM_PAT_REF_POINT, "", "1 2", "" },
	{ 53, 54, PELEM_ADD_NAMES_SET, "0 5 1023", "", "" },
	{ 55, 55, PELEM_INDIV_ASF, "17 0", "", "" },
	{ 56, 56, PELEM_HLHSR_ID, "1", "", "" },
	{ 57, 57, PELEM_LOCAL_MODEL_TRAN3, "2", MATRIX, "" },
	{ 58, 58, PELEM_LOCAL_MODEL_TRAN, "0", "1 0 0 0 1 0 5 6 1", "" },
	{ 59, 59, PELEM_GLOBAL_MODEL_TRAN3, "", MATRIX, "" },
	{ 60, 60, PELEM_GLOBAL_MODEL_TRAN, "", "1 0 0 0 1 0 5 6 1", "" },
	{ 61, 61, PELEM_MODEL_CLIP_VOL3, "1 1", "0 0 0 1 0 0", "" },
	{ 62, 62, PELEM_MODEL_CLIP_VOL, "2 1", "0 0 1 0", "" },
	{ 63, 63, PELEM_MODEL_CLIP_IND, "1", "", "" },
	{ 64, 64, PELEM_RESTORE_MODEL_CLIP_VOL, "", "", "" },
	{ 65, 65, PELEM_VIEW_IND, "1", "", "" },
	{ 67, 67, PELEM_LABEL, "-5", "", "" },
	{ 68, 68, PELEM_APPL_DATA, "", "", "odd" },
	{ 69, 69, PELEM_GSE, "4", "", "data" },
	{ 70, 70, PELEM_PICK_ID, "9", "", "" },
	{ 71, 71, PELEM_POLYLINE_SET3_DATA, "0 0 1 0 4 1 0 2 0 2 4 1 2 3 4", SQUARE, "" },
	{ 72, 72, PELEM_FILL_AREA_SET3_DATA, "2 1 0 1 4 1 0 1 0 4 1 0 1 1", "0 0 1 " SQUARE, "" },
	{ 73, 73, PELEM_TRI_STRIP3_DATA, "1 1 0 0 4 1 0 0 0 1 1 0 1 1 2 3", SQUARE, "" },
	{ 74, 74, PELEM_QUAD_MESH3_DATA, "1 0 0 1 2 2 0 0 0", "1 .5 0 " SQUARE, "" },
	{ 75, 75, PELEM_SET_OF_FILL_AREA_SET3_DATA, "0 0 0 1 4 1 1 1 0 1 4 0 1 3 2", SQUARE, "" },
	{ 76, 76, PELEM_NUNI_BSP_CURVE, "1 3 6 3", "0 1 0 0 0 1 1 1 0 0 0 1 1 1 0 2 2 0 0 1", "" },
	{ 77, 77, PELEM_NUNI_BSP_SURF, "0 2 4 2 2 4 2 1 1 1 1 0 2 6 4",
	  "0 0 1 1 0 0 1 1 " SQUARE " 4 0 3 0 0 1 2 3 3 0 0 1 0 0 1 0 0", "" },
	{ 78, 78, PELEM_CELL_ARRAY3_PLUS, "1 1 1", "0 0 0 1 0 0 0 1 0 1 .5 0", "" },
	{ 79, 82, PELEM_TEXT_COLR, "1 3", "1 .5 0", "" },
	{ 83, 83, PELEM_CURVE_APPROX_CRIT, "2", "4", "" },
	{ 84, 84, PELEM_LINE_SHAD_METH, "2", "", "" },
	{ 85, 86, PELEM_INT_COLR, "0 0 6", "", "" },
	{ 87, 88, PELEM_BACK_INT_STYLE, "1", "", "" },
	{ 89, 90, PELEM_REFL_PROPS, "1 3", ".1 .2 .3 40 1 1 1", "" },
	{ 91, 94, PELEM_INT_SHAD_METH, "4", "", "" },
	{ 95, 95, PELEM_SURF_APPROX_CRIT, "2", "4 5", "" },
	{ 96, 96, PELEM_PARA_SURF_CHARACS, "3 0 2 2", "", "" },
	{ 97, 98, PELEM_FACE_DISTING_MODE, "1", "", "" },
	{ 99, 99, PELEM_LIGHT_SRC_STATE, "2 1 1 2 3", "", "" },
	{ 100, 102, PELEM_DCUE_IND, "1", "", "" },
};

/* How many words each core kind has, from 0x100 on. */
static const uint32_t core_words[] = { 33, 32, 2,  2, 50, 1, 32, 32, 1, 1, 5, 1, 1, 17, 1, 1, 5,
				       1,  1,  17, 1, 1,  1, 1,	 1,  5, 1, 1, 5, 1, 1,	1, 5, 1,
				       17, 1,  1,  1, 1,  1, 1,	 1,  1, 1, 1, 1, 2, 9,	3, 3, 4,
				       1,  1,  1,  1, 5,  1, 2,	 1,  2, 1, 2, 1, 2, 1 };

static size_t begin_block(uint32_t kind)
{
	add_word(kind);
	add_word(0);
	add_word(0);
	return file.size;
}

static void end_block(size_t start)
{
	set_word(start - 8, (uint32_t)(file.size - start));
}

static uint32_t add_numbers(const char *text, bool real)
{
	uint32_t count = 0;

	for (char *end; *text; text = end, count++) {
		union {
			float real;
			uint32_t word;
		} number = { strtof(text, &end) };

		add_word(real ? number.word : (uint32_t)(int32_t)number.real);
	}
	return count;
}

static void add_record(uint32_t kind, const struct sample *sample)
{
	size_t start = begin_block(0x1000 + kind), length = strlen(sample->chars);

	file.size += 12;
	set_word(start, add_numbers(sample->ints, false));
	set_word(start + 4, add_numbers(sample->reals, true));
	set_word(start + 8, (uint32_t)length);
	memcpy(file.bytes + file.size, sample->chars, length);
	file.size += (length + 3) / 4 * 4;
	end_block(start);
}

/* One mesh with every array, then structure 7: attributes first, so that primitives meet them. */
static void make_every_kind(void)
{
	memset(&file, 0, sizeof(file));
	memcpy(file.bytes, example, 12);
	file.size = 32;

	size_t entry = begin_block(1);

	add_numbers("3 127 4 2", false);
	add_numbers(SQUARE " 0 0 1 0 0 1 0 0 1 0 0 1", true);
	add_numbers("-1 -1 -1 -1 0 1 2 2 1 3", false);
	add_numbers("0 0 1 0 0 1", true);
	add_numbers("255 255 2306", false);
	end_block(entry);
	entry = begin_block(2);
	add_numbers("7 0 0", false);
	for (uint32_t i = 0; i < ARRAY_LENGTH(core_words); i++) {
		size_t element = begin_block(0x100 + i);

		for (uint32_t word = 0; word < core_words[i]; word++)
			add_word(i == 2 && word == 0 ? 0x108 : 1);
		end_block(element);
	}
	for (size_t i = ARRAY_LENGTH(samples); i-- > 0;) {
		for (uint32_t kind = samples[i].first; kind <= samples[i].last; kind++)
			add_record(kind, &samples[i]);
	}
	add_numbers("2 8 0 0 0 1 8 0 -3 -1", false); /* Mesh 0, and an execution of -3. */
	end_block(entry);
	add_word(0);
	seal();
}

TEST(every_kind_is_read_and_written_back)
{
	struct element element;

	make_every_kind();
	retrieve_and_compare();

	struct element_reader reader =
		structure_read(store_find(phigs.store, 7), ARRAY_LENGTH(core_words));

	for (size_t i = ARRAY_LENGTH(samples); i-- > 0;) {
		for (uint32_t later = 0; later <= samples[i].last - samples[i].first; later++) {
			assert_true(element_next(&reader, &element));
			assert_int_equal(element_phigs_type(&element), samples[i].type + later);
		}
	}
	assert_holds(-3, "");
}

TEST(every_core_element_has_a_kind_that_holds_all_of_it)
{
	struct error error;

	for (enum element_type type = 0; type < ELEMENT_TYPE_COUNT; type++) {
		struct element ones = { .type = type };
		byte_array bytes = { 0 };

		if (type == ELEMENT_MESH || type == ELEMENT_EXECUTE || type == ELEMENT_RECORD)
			continue;
		for (size_t at = 0; at < element_infos[type].size; at += 4)
			memcpy((char *)&ones + ELEMENT_VALUE_OFFSET + at, &(int32_t){ 1 }, 4);
		assert_true(core_write(&bytes, &ones, &error));
		/* Only a local transformation ends in padding. */
		assert_in_range(element_infos[type].size - bytes.count, 0,
				type == ELEMENT_LOCAL_TRANSFORM ? 4 : 0);
		ARRAY_FINISH(&bytes);
	}
}

/* Damage. */

static const char *complaint_after(size_t at, uint32_t word)
{
	start_from_example();
	set_word(at, word);
	seal();
	return complaint();
}

/* A bitmap, a finish and two meshes that share it, then structure 7. */
static void make_finished_meshes(void)
{
	memset(&file, 0, sizeof(file));
	memcpy(file.bytes, example, 12);
	file.size = 32;

	size_t entry = begin_block(4);

	add_numbers("2 1 255 65280", false);
	end_block(entry);
	entry = begin_block(5);
	add_numbers("1 1 2 1 0 2 3 0 0 0 0 0 0 0 1 0 0 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 2",
		    false);
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++)
		add_numbers("1 2 3 4 5 6", true);
	add_numbers("-1 .5 .1 .2 .3 .4 2 .6 7 8 9 .75 .25", true);
	end_block(entry);
	for (int i = 0; i < 2; i++) {
		entry = begin_block(1);
		add_numbers("3 13184 3 1",
			    false); /* Faceted, tangents, UV sets 0 and 3, a finish. */
		add_numbers("0 0 0 1 0 0 0 1 0 1 0 0 1 1 0 0 1 1 0 0 -1 0 0 1 0 0 1 .5 .5 1 0 0 9",
			    true);
		add_numbers("1 0", false);
		end_block(entry);
	}
	entry = begin_block(2);
	add_numbers("7 0 0 267 4 0 7 2 8 0 2 0 2 8 0 3 0", false); /* Shading 7, meshes 2 and 3. */
	end_block(entry);
	add_word(0);
	seal();
}

TEST(textures_and_finishes_are_read_and_written_back_once)
{
	struct element first, second;

	make_finished_meshes();
	retrieve_and_compare();

	struct element_reader reader = structure_read(store_find(phigs.store, 7), 1);

	assert_true(element_next(&reader, &first));
	assert_true(element_next(&reader, &second));

	const struct finish *finish = first.mesh->finish;
	const struct texture *base = &finish->textures[TEXTURE_BASE];

	assert_ptr_equal(finish, second.mesh->finish);
	assert_true(first.mesh->faceted && finish->is_glossy && !finish->single_sided);
	assert_near(first.mesh->tangents[2].sign, -1, 0);
	assert_near(first.mesh->uvs[3][2].v, 9, 0);
	assert_ptr_equal(base->bitmap, finish->textures[TEXTURE_NORMAL].bitmap);
	assert_int_equal(base->bitmap->image.pixels[1].g, 255);
	assert_int_equal(base->sampler.wrap_v, WRAP_MIRROR);
	assert_int_equal(base->sampler.mipmap, FILTER_NONE);
	assert_int_equal(base->uv_set, 3);
	assert_near(base->transform[1][0], 4, 0);
	assert_near(finish->emissive.y, 8, 0);
	assert_near(finish->alpha_cutoff, 0.25, 0);
	assert_int_equal(finish->alpha_mode, ALPHA_BLEND);
}

TEST(errors_name_the_file_the_place_and_the_cause)
{
	assert_string_equal(
		complaint_after(8, 2),
		"damaged: byte 8: the format's version is 2, and this vitrine reads up to 1");
	assert_string_equal(
		complaint_after(56, 0x1fff),
		"damaged: byte 56: structure 7, element 1: its kind, 0x1fff, is unknown");
	assert_string_equal(
		complaint_after(80, 0x7f800000),
		"damaged: byte 56: structure 7, element 1: a number is infinite or not a number");
	assert_string_equal(complaint_after(32, 9),
			    "damaged: byte 32: an entry's kind, 0x9, is unknown");
	assert_null(complaint_after(32, 0x80000009));
}

TEST(every_truncation_and_every_changed_byte_is_noticed)
{
	for (size_t at = 0; at < sizeof(example); at++) {
		start_from_example();
		file.bytes[at] ^= 0x10;
		assert_non_null(complaint());
		start_from_example();
		file.size = MAX(at, 1);
		assert_non_null(strstr(complaint(), "cut short"));
	}
}

/* VITRINE_MUTATIONS sets how many are tried. */
TEST(damage_behind_a_good_checksum_is_refused_or_harmless)
{
	static const uint32_t edges[] = { 0,	      1,	  2,	      3,
					  4,	      5,	  64,	      0x1000,
					  0x10000,    0x3f800000, 0x4e000000, 0x7f7fffff,
					  0x7fc00000, 0x7fffffff, 0x80000000, 0xff7fffff,
					  0xffffffff };
	const char *wanted = getenv("VITRINE_MUTATIONS");
	unsigned long rounds = wanted ? strtoul(wanted, NULL, 10) : 1500, refused = 0;

	for (unsigned long round = 0; round < rounds; round++) {
		struct random random = { .seed = round };

		if (round % 8 == 0)
			start_from_example();
		else if (round % 8 == 1)
			make_finished_meshes();
		else
			make_every_kind();
		for (uint32_t changes = 1 + random_below(&random, 3); changes > 0; changes--) {
			size_t at = 32 + 4 * (size_t)random_below(&random, (file.size - 36) / 4);

			if (random_one_in(&random, 3))
				file.bytes[at] ^= (unsigned char)(1 << random_below(&random, 5));
			else
				set_word(at, edges[random_below(&random, ARRAY_LENGTH(edges))]);
		}
		seal();
		refused += complaint() != NULL;
	}
	assert_in_range(refused, rounds / 4, rounds - rounds / 20);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LABELS_TEST(the_documents_example_opens),
		LABELS_TEST(every_kind_is_read_and_written_back),
		LABELS_TEST(every_core_element_has_a_kind_that_holds_all_of_it),
		LABELS_TEST(textures_and_finishes_are_read_and_written_back_once),
		LABELS_TEST(errors_name_the_file_the_place_and_the_cause),
		LABELS_TEST(every_truncation_and_every_changed_byte_is_noticed),
		LABELS_TEST(damage_behind_a_good_checksum_is_refused_or_harmless),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
