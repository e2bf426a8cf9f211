/* ISA-L deflates a picture five times as fast as zlib's quickest level, and as small. */
#include "base/png.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "base/alloc.h"

#define FILTER_UP 2
#define COLOR_TYPE_RGB 2
#define COLOR_TYPE_RGBA 6
/* Rows are filtered and deflated in runs of about this size, which stay in the cache. */
#define RUN_SIZE ((size_t)128 << 10)

struct png_writer {
	struct outfile *file;
	size_t width, height, channels;
	size_t rows_done, rows_in_run;
	struct rgba8 *above; /* The last row. */
	uint8_t *run;
	struct isal_zstream deflater;
	uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
	uint8_t chunk[64 << 10];
};

static size_t line_size(const struct png_writer *writer)
{
	return 1 + writer->width * writer->channels;
}

struct png_writer *png_writer_create(struct outfile *file, int width, int height, bool has_alpha)
{
	struct png_writer *writer = alloc_zeroed(1, sizeof(*writer));

	writer->file = file;
	writer->width = (size_t)width;
	writer->height = (size_t)height;
	writer->channels = has_alpha ? 4 : 3;
	writer->above = alloc_zeroed(writer->width, sizeof(*writer->above));
	writer->run = alloc_array(RUN_SIZE + line_size(writer) + 1, 1);
	isal_deflate_init(&writer->deflater);
	writer->deflater.gzip_flag = IGZIP_ZLIB;
	writer->deflater.level = 1;
	writer->deflater.level_buf = writer->workspace;
	writer->deflater.level_buf_size = sizeof(writer->workspace);
	return writer;
}

void png_writer_destroy(struct png_writer *writer)
{
	if (!writer)
		return;
	free(writer->above);
	free(writer->run);
	free(writer);
}

static bool put_number(struct outfile *file, uint32_t number, struct error *error)
{
	return outfile_write(file, &(uint32_t){ htobe32(number) }, 4, error);
}

static bool put_chunk(struct outfile *file, const char *type, const void *data, size_t size,
		      struct error *error)
{
	uint32_t sum = crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, size);

	return put_number(file, (uint32_t)size, error) && outfile_write(file, type, 4, error) &&
	       outfile_write(file, data, size, error) && put_number(file, sum, error);
}

static bool put_header(const struct png_writer *writer, struct error *error)
{
	const uint32_t size[] = { htobe32((uint32_t)writer->width),
				  htobe32((uint32_t)writer->height) };
	uint8_t header[13] = { [8] = 8, writer->channels == 4 ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB };

	memcpy(header, size, sizeof(size));
	return outfile_write(writer->file, "\x89PNG\r\n\x1a\n", 8, error) &&
	       put_chunk(writer->file, "IHDR", header, sizeof(header), error);
}

/* Each pixel is stored with its alpha, which the next overwrites if it is not wanted. */
static void filter_row(struct png_writer *writer, const struct rgba8 *row)
{
	const size_t width = writer->width, channels = writer->channels;
	const struct rgba8 *above = writer->above;
	uint8_t *line = writer->run + writer->rows_in_run++ * line_size(writer);

	*line++ = FILTER_UP;
	for (size_t x = 0; x < width; x++, line += channels) {
		uint8_t __attribute__((vector_size(4))) pixel, before;

		memcpy(&pixel, &row[x], 4);
		memcpy(&before, &above[x], 4);
		pixel -= before;
		memcpy(line, &pixel, 4);
	}
	memcpy(writer->above, row, width * sizeof(*row));
	writer->rows_done++;
}

static bool deflate_run(struct png_writer *writer, struct error *error)
{
	struct isal_zstream *deflater = &writer->deflater;
	bool is_last = writer->rows_done == writer->height;

	deflater->next_in = writer->run;
	deflater->avail_in = (uint32_t)(writer->rows_in_run * line_size(writer));
	deflater->end_of_stream = is_last;
	writer->rows_in_run = 0;
	while (is_last ? deflater->internal_state.state != ZSTATE_END : deflater->avail_in > 0) {
		deflater->next_out = writer->chunk;
		deflater->avail_out = sizeof(writer->chunk);
		if (isal_deflate(deflater) != COMP_OK)
			return FAIL(error, "cannot compress %s", writer->file->name);

		size_t size = sizeof(writer->chunk) - deflater->avail_out;

		if (size > 0 && !put_chunk(writer->file, "IDAT", writer->chunk, size, error))
			return false;
	}
	return !is_last || put_chunk(writer->file, "IEND", "", 0, error);
}

bool png_writer_add(struct png_writer *writer, const struct image *rows, struct error *error)
{
	bool written = writer->rows_done > 0 || put_header(writer, error);

	for (size_t y = 0; written && y < (size_t)rows->height; y++) {
		filter_row(writer, rows->pixels + y * writer->width);
		if (writer->rows_done == writer->height ||
		    writer->rows_in_run * line_size(writer) >= RUN_SIZE)
			written = deflate_run(writer, error);
	}
	return written;
}

static bool write_and_commit(const struct image *image, struct outfile *file, struct error *error)
{
	struct png_writer *writer = png_writer_create(file, image->width, image->height, false);
	bool written = png_writer_add(writer, image, error) && outfile_commit(file, error);

	outfile_abandon(file);
	png_writer_destroy(writer);
	return written;
}

bool png_write(const struct image *image, const char *path, struct error *error)
{
	struct outfile file;

	return outfile_open(&file, path, error) && write_and_commit(image, &file, error);
}

char *png_encode(const struct image *image, size_t *size)
{
	char *bytes = NULL;
	FILE *stream = open_memstream(&bytes, size);
	struct error error;

	if (stream &&
	    write_and_commit(image, &(struct outfile){ stream, .name = alloc_string("memory") },
			     &error))
		return bytes;
	free(bytes);
	return NULL;
}
