#include "base/decode.h"

#include <spng.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>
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

#define TIFF_FUNCTIONS(X)                       \
	X(TIFFOpenOptionsAlloc)                 \
	X(TIFFOpenOptionsFree)                  \
	X(TIFFOpenOptionsSetMaxSingleMemAlloc)  \
	X(TIFFOpenOptionsSetErrorHandlerExtR)   \
	X(TIFFOpenOptionsSetWarningHandlerExtR) \
	X(TIFFClientOpenExt)                    \
	X(TIFFGetField)                         \
	X(TIFFReadRGBAImageOriented)            \
	X(TIFFClose)
LIBRARY(tiff, TIFF_FUNCTIONS, SONAME_TIFF, "libtiff6");

#define STB_FUNCTIONS(X)            \
	X(stbi_info_from_memory)    \
	X(stbi_load_from_callbacks) \
	X(stbi_failure_reason)      \
	X(stbi_image_free)
LIBRARY(stb, STB_FUNCTIONS, SONAME_STB, "libstb0");

#define TGA_HEADER_SIZE 18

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

/* For the libraries that ask for their input piece by piece. */
struct stream {
	const uint8_t *bytes;
	uint64_t size, offset;
	bool ran_out;
};

/* What lies past the end is zeroed. */
static size_t stream_read(struct stream *stream, void *to, size_t wanted)
{
	uint64_t offset = MIN(stream->offset, stream->size);
	size_t size = (size_t)MIN(wanted, stream->size - offset);

	memcpy(to, stream->bytes + offset, size);
	memset((char *)to + size, 0, wanted - size);
	stream->offset += size;
	stream->ran_out |= size == 0 && wanted > 0;
	return size;
}

static tmsize_t tiff_read(thandle_t stream, void *to, tmsize_t size)
{
	return (tmsize_t)stream_read(stream, to, (size_t)size);
}

static toff_t tiff_seek(thandle_t handle, toff_t offset, int whence)
{
	struct stream *stream = handle;
	const uint64_t bases[] = {
		[SEEK_SET] = 0, [SEEK_CUR] = stream->offset, [SEEK_END] = stream->size
	};

	return stream->offset = bases[whence] + offset;
}

static toff_t tiff_size(thandle_t stream)
{
	return ((struct stream *)stream)->size;
}

static int tiff_close(thandle_t stream)
{
	(void)stream;
	return 0;
}

/* Whatever was said last before a failure is its cause. */
PRINTF_LIKE(4, 0)
static int tiff_note(TIFF *file, void *error, const char *module, const char *format,
		     va_list values)
{
	char cause[256];

	(void)file;
	(void)module;
	vsnprintf(cause, sizeof(cause), format, values);
	error_set(error, "the TIFF image cannot be read: %s", cause);
	return 1;
}

static TIFF *open_tiff(struct stream *stream, struct error *error)
{
	TIFFOpenOptions *options = tiff.TIFFOpenOptionsAlloc();

	tiff.TIFFOpenOptionsSetMaxSingleMemAlloc(options,
						 (tmsize_t)MIN(8 * IMAGE_MAX_PIXELS, SSIZE_MAX));
	tiff.TIFFOpenOptionsSetErrorHandlerExtR(options, tiff_note, error);
	tiff.TIFFOpenOptionsSetWarningHandlerExtR(options, tiff_note, error);
	error_set(error, "the TIFF image is damaged");

	TIFF *file = tiff.TIFFClientOpenExt("", "r", stream, tiff_read, tiff_read, tiff_seek,
					    tiff_close, tiff_size, NULL, NULL, options);

	tiff.TIFFOpenOptionsFree(options);
	return file;
}

/* The library gives each pixel as one word, multiplied by its alpha. */
static void unpack_tiff(struct image *image)
{
	for (size_t i = 0; i < byte_count(image) / sizeof(struct rgba8); i++) {
		uint32_t word;

		memcpy(&word, &image->pixels[i], sizeof(word));

		uint32_t rgb[] = { TIFFGetR(word), TIFFGetG(word), TIFFGetB(word) },
			 alpha = TIFFGetA(word);

		for (int channel = 0; channel < 3 && alpha > 0 && alpha < UINT8_MAX; channel++)
			rgb[channel] = MIN(rgb[channel] * UINT8_MAX / alpha, UINT8_MAX);
		image->pixels[i] = (struct rgba8){ (uint8_t)rgb[0], (uint8_t)rgb[1],
						   (uint8_t)rgb[2], (uint8_t)alpha };
	}
}

static bool read_tiff(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	struct stream stream = { bytes, .size = size };
	TIFF *file = library_load(&tiff_library, error) ? open_tiff(&stream, error) : NULL;
	uint32_t width = 0, height = 0;

	if (!file)
		return false;
	tiff.TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
	tiff.TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
	image->width = (int)MIN(width, INT_MAX);
	image->height = (int)MIN(height, INT_MAX);

	bool ok = !image->pixels ||
		  tiff.TIFFReadRGBAImageOriented(file, width, height, (void *)image->pixels,
						 ORIENTATION_TOPLEFT, true);

	tiff.TIFFClose(file);
	if (ok && image->pixels)
		unpack_tiff(image);
	return ok;
}

static int stb_read(void *stream, char *to, int size)
{
	return (int)stream_read(stream, to, (size_t)size);
}

static void stb_skip(void *stream, int size)
{
	((struct stream *)stream)->offset += (uint64_t)size;
}

static int stb_is_at_end(void *stream)
{
	return ((struct stream *)stream)->offset >= ((struct stream *)stream)->size;
}

/* From memory, the library would not say that a file is cut short, and leave its rest unwritten. */
static bool decode_with_stb(struct stream stream, struct image *image, struct error *error)
{
	static const stbi_io_callbacks calls = { stb_read, stb_skip, stb_is_at_end };
	int width = 0, height = 0;
	uint8_t *pixels = stb.stbi_load_from_callbacks(&calls, &stream, &width, &height, NULL,
						       STBI_rgb_alpha);
	bool ok = pixels && !stream.ran_out && width == image->width && height == image->height;

	if (ok)
		memcpy(image->pixels, pixels, byte_count(image));
	stb.stbi_image_free(pixels);
	return ok || FAIL(error, "the image cannot be read: %s",
			  pixels ? "it is cut short" : stb.stbi_failure_reason());
}

static bool read_bmp_or_tga(const uint8_t *bytes, size_t size, struct image *image,
			    struct error *error)
{
	if (!library_load(&stb_library, error))
		return false;
	if (image->pixels)
		return decode_with_stb((struct stream){ bytes, .size = size }, image, error);
	if (!stb.stbi_info_from_memory(bytes, (int)MIN(size, INT_MAX), &image->width,
				       &image->height, NULL))
		return FAIL(
			error,
			"the image is damaged, or is a kind of BMP or TGA that is not supported");
	/* That of a BMP is negative if its top row comes first. */
	image->height = abs(MAX(image->height, -INT_MAX));
	return true;
}

/* It has no signature. It starts with any byte, whether it has a palette, and the kind of image. */
static bool may_be_tga(const uint8_t *bytes, size_t size)
{
	return size >= TGA_HEADER_SIZE && bytes[1] <= 1 && bytes[2] &&
	       strchr("\1\2\3\11\12\13", bytes[2]);
}

static bool read_any(const uint8_t *bytes, size_t size, struct image *image, struct error *error)
{
	static const struct {
		size_t offset;
		const char *magic;
		bool (*read)(const uint8_t *, size_t, struct image *, struct error *);
	} types[] = {
		{ 0, "\x89PNG", read_png }, { 0, "\xff\xd8\xff", read_jpeg },
		{ 8, "WEBP", read_webp },   { 0, "II", read_tiff },
		{ 0, "MM", read_tiff },	    { 0, "BM", read_bmp_or_tga },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
		size_t length = strlen(types[i].magic);

		if (size >= types[i].offset + length &&
		    memcmp(bytes + types[i].offset, types[i].magic, length) == 0)
			return types[i].read(bytes, size, image, error);
	}
	if (may_be_tga(bytes, size))
		return read_bmp_or_tga(bytes, size, image, error);
	return FAIL(error, "the image is not PNG, JPEG, WebP, TIFF, BMP or TGA");
}

bool image_measure(const void *bytes, size_t size, struct image *image, struct error *error)
{
	*image = (struct image){ 0 };
	return read_any(bytes, size, image, error) &&
	       (MIN(image->width, image->height) > 0 || FAIL(error, "the image has no pixels"));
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
