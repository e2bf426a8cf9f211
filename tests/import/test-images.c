/* The images are written by each format's own library, or for BMP and TGA, byte by byte. */
#include <spng.h>
#include <tiffio.h>
#include <turbojpeg.h>
#include <webp/encode.h>
#include <zlib.h>

#include "base/decode.h"
#include "import/images.h"
#include "support/draft.h"
#include "support/test.h"

#define SIDE 32
#define PIXEL_COUNT ((size_t)SIDE * SIDE)

static struct rgba8 pixels[PIXEL_COUNT];

/* Red above, and half-transparent blue below. */
static uint8_t *paint(void)
{
	for (size_t i = 0; i < PIXEL_COUNT; i++)
		pixels[i] = i < PIXEL_COUNT / 2 ? (struct rgba8){ 255, 0, 0, 255 }
						: (struct rgba8){ 0, 0, 255, 128 };
	return (uint8_t *)pixels;
}

static struct bytes keep(const void *data, size_t size)
{
	return (struct bytes){ .data = { alloc_copy(data, size, 1), size, size } };
}

static struct bytes make_png(struct spng_ihdr header, const void *rows, size_t size)
{
	spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
	int result = 0;

	spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
	spng_set_ihdr(context, &header);
	assert_int_equal(spng_encode_image(context, rows, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE),
			 0);

	void *data = spng_get_png_buffer(context, &size, &result);
	struct bytes bytes = keep(data, size);

	free(data);
	spng_ctx_free(context);
	return bytes;
}

static struct bytes painted_png(void)
{
	return make_png(
		(struct spng_ihdr){ SIDE, SIDE, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA },
		paint(), sizeof(pixels));
}

static struct bytes make_jpeg(const uint8_t *rows, int format, int flags)
{
	tjhandle handle = tjInitCompress();
	uint8_t *data = NULL;
	unsigned long size = 0;

	assert_int_equal(tjCompress2(handle, rows, SIDE, 0, SIDE, format, &data, &size, TJSAMP_444,
				     100, flags),
			 0);

	struct bytes bytes = keep(data, size);

	tjFree(data);
	tjDestroy(handle);
	return bytes;
}

static struct bytes painted_webp(void)
{
	uint8_t *data = NULL;
	size_t size = WebPEncodeLosslessRGBA(paint(), SIDE, SIDE, 4 * SIDE, &data);
	struct bytes bytes = keep(data, size);

	WebPFree(data);
	return bytes;
}

static struct bytes painted_tiff(const char *mode)
{
	TIFF *file = TIFFOpen("a.tif", mode);

	TIFFSetField(file, TIFFTAG_IMAGEWIDTH, SIDE);
	TIFFSetField(file, TIFFTAG_IMAGELENGTH, SIDE);
	TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 8);
	TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, 4);
	TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){ EXTRASAMPLE_UNASSALPHA });
	TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
	TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
	assert_true(TIFFWriteEncodedStrip(file, 0, paint(), sizeof(pixels)) > 0);
	TIFFClose(file);
	return bytes_of_file("a.tif");
}

/* One column of two pixels, blue and then red. */
static struct bytes make_bmp(int height)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "BM");
	BYTES_PUT(&bytes, 'i', 62, 0, 54, 40, 1, height);
	BYTES_PUT(&bytes, 'h', 1, 24);
	BYTES_PUT(&bytes, 'i', 0, 8, 0, 0, 0, 0, 0xff, 0xff0000);
	return bytes;
}

/* Two runs of 100 pixels, from the bottom up. */
static struct bytes painted_tga(void)
{
	struct bytes bytes = { 0 };

	BYTES_PUT(&bytes, 'b', 0, 0, 10, 0, 0, 0, 0, 0);
	BYTES_PUT(&bytes, 'h', 0, 0, 100, 2);
	BYTES_PUT(&bytes, 'b', 32, 8, 128 + 99, 255, 0, 0, 128, 128 + 99, 0, 0, 255, 255);
	return bytes;
}

static void assert_color(struct rgba8 actual, struct rgba8 expected)
{
	assert_near(actual.r, expected.r, 2);
	assert_near(actual.g, expected.g, 2);
	assert_near(actual.b, expected.b, 2);
	assert_int_equal(actual.a, expected.a);
}

static void assert_loads(struct bytes bytes, struct rgba8 first, struct rgba8 last)
{
	struct image image = { 0 };
	struct error error;

	if (!image_load(save_bytes("a.picture", &bytes), &image, &error))
		fail_msg("%s", error.message);
	assert_color(image.pixels[0], first);
	assert_color(image.pixels[image.width * image.height - 1], last);
	free(image.pixels);
}

TEST(each_format_gives_its_pixels_top_row_first)
{
	const struct rgba8 red = { 255, 0, 0, 255 }, blue = { 0, 0, 255, 255 };
	const struct rgba8 faint = { 0, 0, 255, 128 };

	assert_loads(painted_png(), red, faint);
	assert_loads(painted_webp(), red, faint);
	assert_loads(painted_tiff("wl"), red, faint);
	assert_loads(painted_tiff("wb8"), red, faint);
	assert_loads(painted_tga(), red, faint);
	assert_loads(make_bmp(2), red, blue);
	assert_loads(make_bmp(-2), blue, red);
	assert_loads(make_jpeg(paint(), TJPF_RGBA, 0), red, blue);
	assert_loads(make_jpeg(paint(), TJPF_RGBA, TJFLAG_PROGRESSIVE), red, blue);
	assert_loads(make_jpeg(paint(), TJPF_CMYK, 0), red, (struct rgba8){ 0, 0, 128, 255 });
	assert_loads(make_png((struct spng_ihdr){ 2, 1, .bit_depth = 16 },
			      (const uint16_t[]){ 0x4040, 0xffff }, 4),
		     (struct rgba8){ 64, 64, 64, 255 }, (struct rgba8){ 255, 255, 255, 255 });
}

static void assert_unread(struct bytes bytes, size_t cut, const char *message)
{
	struct image image;
	struct error error;

	assert_false(image_decode(bytes.data.items, bytes.data.count - cut, &image, &error));
	assert_non_null(strstr(error.message, message));
	ARRAY_FINISH(&bytes.data);
}

TEST(an_image_that_is_cut_short_or_empty_says_so)
{
	assert_unread(painted_tga(), 3, "it is cut short");
	assert_unread(make_bmp(2), 3, "it is cut short");
	assert_unread(make_bmp(0), 0, "the image has no pixels");
	assert_unread(painted_tiff("w"), 100, "the TIFF image cannot be read: ");
	assert_unread(keep("A letter, and no picture.", 25), 0, "the image is not PNG");
}

/* Its header promises more pixels than it has. */
static struct bytes boastful_png(int width, int height)
{
	struct bytes png = painted_png(), numbers = { .big_endian = true };

	BYTES_PUT(&numbers, 'i', width, height);
	memcpy(png.data.items + 16, numbers.data.items, 8);
	BYTES_PUT(&numbers, 'i', (double)crc32(0, png.data.items + 12, 17));
	memcpy(png.data.items + 29, numbers.data.items + 8, 4);
	ARRAY_FINISH(&numbers.data);
	return png;
}

static bool add(struct images *images, struct bytes bytes, struct image *image)
{
	return images_add_bytes(images, "here", bytes.data.items, bytes.data.count,
				(struct rgba8){ 1, 2, 3, 4 }, image);
}

TEST(a_damaged_image_becomes_blank_and_the_others_decode)
{
	struct images images = { 0 };
	struct image decoded[3];
	struct bytes cut[] = { painted_png(), painted_webp() };
	struct error error;

	for (size_t i = 0; i < ARRAY_LENGTH(cut); i++) {
		cut[i].data.count = cut[i].data.count * 2 / 3;
		assert_true(add(&images, cut[i], &decoded[i]));
	}
	assert_true(add(&images, painted_png(), &decoded[2]));
	assert_true(images_decode(&images, &error));
	for (size_t i = 0; i < ARRAY_LENGTH(decoded); i++) {
		assert_int_equal(decoded[i].width, i < 2 ? 1 : SIDE);
		assert_int_equal(decoded[i].pixels[0].r, i < 2 ? 1 : 255);
		free(decoded[i].pixels);
	}
	images_finish(&images);
}

static void assert_too_much(int count, int width, int height, const char *message)
{
	struct images images = { 0 };
	struct image queued[5];
	struct error error;

	for (int i = 0; i < count; i++)
		assert_true(add(&images, boastful_png(width, height), &queued[i]));
	assert_false(images_decode(&images, &error));
	assert_non_null(strstr(error.message, message));
	for (int i = 0; i < count; i++)
		assert_null(queued[i].pixels);
	images_finish(&images);
}

TEST(limits_are_checked_before_anything_is_decoded)
{
	assert_too_much(1, 32769, 1, "here: the image is 32769x1, and the limit is");
	assert_too_much(1, 16385, 16384, "here: the image is 16385x16384, and the limit is");
	assert_too_much(5, 16384, 16384, "here: the images come to more than 4 GiB");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_format_gives_its_pixels_top_row_first),
		cmocka_unit_test(an_image_that_is_cut_short_or_empty_says_so),
		cmocka_unit_test(a_damaged_image_becomes_blank_and_the_others_decode),
		cmocka_unit_test(limits_are_checked_before_anything_is_decoded),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
