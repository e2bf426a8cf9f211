#include "base/decode.h"

#include <spng.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include "base/alloc.h"
#include "base/library.h"

#define JPEG_FUNCTIONS(X)      \
	X(tjInitDecompress)    \
	X(tjDecompressHeader3) \
	X(tjDecompress2)       \
	X(tjGetErrorCode)      \
	X(tjGetErrorStr2)      \
	X(tjDestroy)
LIBRARY(jpeg, JPEG_FUNCTIONS, SONAME_TURBOJPEG, "libturbojpeg0");

#define WEBP_FUNCTIONS(X) X(WebPGetInfo) X(WebPDecodeRGBAInto)
LIBRARY(webp, WEBP_FUNCTIONS, SONAME_WEBP, "libwebp7");

/* Of text and profiles, which may be compressed and are of no use here. */
#define PNG_MAX_CHUNK_BYTES ((size_t)64 << 20)

static size_t byte_count(const struct image *image)
{
	return (size_t)image->width * (size_t)image->height * sizeof(struct rgba8);
}

/* This and the other readers fill image->pixels, or if there are none, set the size. */
static bool read_png(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	spng_ctx *context = spng_ctx_new(0);
	struct spng_ihdr header = { 0 };

	spng_set_chunk_limits(context, PNG_MAX_CHUNK_BYTES, PNG_MAX_CHUNK_BYTES);

	int result = spng_set_png_buffer(context, bytes, size);

	if (result == 0)
		result = spng_get_ihdr(context, &header);
	if (result == 0 && image->pixels)
		result = spng_decode_image(context, image->pixels, byte_count(image),
					   SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
	image->width = (int)header.width;
	image->height = (int)header.height;
	spng_ctx_free(context);
	return result == 0 || FAIL(error, "the PNG image is damaged: %s", spng_strerror(result));
}

/* JPEG files hold inks inverted, so 255 is bare paper. */
static void convert_inks(struct image *image)
{
	for (size_t i = 0; i < byte_count(image) / sizeof(struct rgba8); i++) {
		struct rgba8 ink = image->pixels[i];

		image->pixels[i] =
			(struct rgba8){ (uint8_t)(ink.r * ink.a / UINT8_MAX),
					(uint8_t)(ink.g * ink.a / UINT8_MAX),
					(uint8_t)(ink.b * ink.a / UINT8_MAX), UINT8_MAX };
	}
}

static bool read_jpeg(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	if (!library_load(&jpeg_library, error))
		return false;

	tjhandle handle = jpeg.tjInitDecompress();
	int sampling = 0, space = 0;

	/* The header call also fails for a rare sampling, which decodes all the same. */
	jpeg.tjDecompressHeader3(handle, bytes, size, &image->width, &image->height, &sampling,
				 &space);

	bool ok = image->width > 0 && image->height > 0;
	bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;

	if (ok && image->pixels) {
		/* Browsers, too, show what they can of a file that earns a warning. */
		ok = jpeg.tjDecompress2(handle, bytes, size, (uint8_t *)image->pixels, image->width,
					0, image->height, has_inks ? TJPF_CMYK : TJPF_RGBA,
					TJFLAG_LIMITSCANS) == 0 ||
		     (jpeg.tjGetErrorCode(handle) == TJERR_WARNING &&
		      (has_inks || image->pixels[byte_count(image) / sizeof(struct rgba8) - 1].a));
		if (ok && has_inks)
			convert_inks(image);
	}
	if (!ok)
		error_set(error, "the JPEG image is damaged: %s", jpeg.tjGetErrorStr2(handle));
	jpeg.tjDestroy(handle);
	return ok;
}

static bool read_webp(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	if (!library_load(&webp_library, error))
		return false;

	bool ok = image->pixels ? webp.WebPDecodeRGBAInto(
					  bytes, size, (uint8_t *)image->pixels, byte_count(image),
					  image->width * (int)sizeof(struct rgba8)) != NULL
				: webp.WebPGetInfo(bytes, size, &image->width, &image->height) != 0;

	return ok || FAIL(error, "the WebP image is damaged or animated");
}

static bool read_any(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	static const struct {
		size_t offset;
		const char *magic;
		bool (*read)(const uint8_t *, size_t, struct image *, struct error *);
	} types[] = {
		{ 0, "\x89PNG", read_png },
		{ 0, "\xff\xd8\xff", read_jpeg },
		{ 8, "WEBP", read_webp },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
		size_t length = strlen(types[i].magic);

		if (size >= types[i].offset + length &&
		    memcmp(bytes + types[i].offset, types[i].magic, length) == 0)
			return types[i].read(bytes, size, image, error);
	}
	return FAIL(error, "the image is not PNG, JPEG or WebP");
}

bool image_measure(const void *bytes, size_t size, struct image *image, struct error *error)
{
	*image = (struct image){ 0 };
	return read_any(bytes, size, image, error);
}

bool image_check_limits(const struct image *image, struct error *error)
{
	if (MAX(image->width, image->height) <= IMAGE_MAX_SIDE &&
	    (uint64_t)image->width * (uint64_t)image->height <= IMAGE_MAX_PIXELS)
		return true;
	return FAIL(error,
		    "the image is %dx%d, and the limit is %d pixels a side and %d million in all",
		    image->width, image->height, IMAGE_MAX_SIDE, (int)(IMAGE_MAX_PIXELS / 1000000));
}

bool image_decode(const void *bytes, size_t size, struct image *image, struct error *error)
{
	struct image decoded;

	if (!image_measure(bytes, size, &decoded, error) || !image_check_limits(&decoded, error))
		return false;
	decoded.pixels = alloc_zeroed(byte_count(&decoded), 1);
	if (!read_any(bytes, size, &decoded, error)) {
		free(decoded.pixels);
		return false;
	}
	*image = decoded;
	return true;
}
