/* Rows are averaged into a small panorama as they are decoded, which bounds the memory. */
#include "import/radiance.h"

#include <pthread.h>

#include "base/array.h"
#include "base/map.h"
#include "import/source.h"

/* Its pixels are a little finer than an environment's texels. */
#define PANORAMA_WIDTH 512
#define PANORAMA_HEIGHT 256
#define MAX_HEADER_BYTES 65536
/* Rows of these widths may be coded as runs, one channel after another. */
#define LEAST_CODED_WIDTH 8
#define MOST_CODED_WIDTH 32767

struct reader {
	struct source source;
	struct error *error;
	uint64_t offset; /* Of the next byte. */
	uint8_t *block;
	size_t at, end;
	bool failed; /* With the error set. */

	int width, height;
	bool is_upside_down, is_mirrored;
	uint8_t (*row)[4];
};

#define REFUSE(reader, ...)                                                                    \
	((reader)->failed                                                                      \
		 ? false                                                                       \
		 : ((reader)->failed = true, FAIL_AT_BYTE(&(reader)->source, (reader)->offset, \
							  (reader)->error, __VA_ARGS__)))

static bool refill(struct reader *reader)
{
	size_t size = (size_t)MIN(reader->source.size - reader->offset, SOURCE_BLOCK_SIZE);

	if (size == 0)
		return REFUSE(reader, "the picture is cut short");
	if (reader->failed ||
	    !source_read(&reader->source, reader->offset, reader->block, size, reader->error)) {
		reader->failed = true;
		return false;
	}
	reader->at = 0;
	reader->end = size;
	return true;
}

static inline uint8_t next_byte(struct reader *reader)
{
	if (reader->at == reader->end && !refill(reader))
		return 0;
	reader->offset++;
	return reader->block[reader->at++];
}

/* What does not fit is dropped, as are carriage returns. */
static bool read_line(struct reader *reader, char *line, size_t size)
{
	size_t length = 0;

	for (uint8_t byte; (byte = next_byte(reader)) != '\n';) {
		if (reader->failed || reader->offset > MAX_HEADER_BYTES)
			return REFUSE(reader,
				      "the header is longer than %d bytes, which is the limit",
				      MAX_HEADER_BYTES);
		if (byte != '\r' && length + 1 < size)
			line[length++] = (char)byte;
	}
	line[length] = '\0';
	return true;
}

/* Reads an axis such as "-Y 512", and steps over it. */
static bool parse_axis(char **text, char letter, bool *is_rising, int *count)
{
	char *at = *text + strspn(*text, " \t");

	if ((at[0] != '-' && at[0] != '+') || at[1] != letter)
		return false;

	long value = strtol(at + 2, text, 10);

	*is_rising = at[0] == '+';
	*count = (int)CLAMP(value, 0, RADIANCE_MAX_SIDE + 1);
	return *count > 0;
}

static bool read_size(struct reader *reader)
{
	char line[64], *text = line;
	bool runs_right = true;

	if (!read_line(reader, line, sizeof(line)))
		return false;
	if (!parse_axis(&text, 'Y', &reader->is_upside_down, &reader->height) ||
	    !parse_axis(&text, 'X', &runs_right, &reader->width))
		return REFUSE(reader, "the size is not in the form \"-Y 512 +X 1024\"");
	reader->is_mirrored = !runs_right;
	return MAX(reader->width, reader->height) <= RADIANCE_MAX_SIDE ||
	       REFUSE(reader, "a side has more than %d pixels, which is the limit",
		      RADIANCE_MAX_SIDE);
}

static bool read_header(struct reader *reader)
{
	uint8_t first = next_byte(reader);
	char line[64];

	if (first != '#' || next_byte(reader) != '?') {
		error_set(reader->error, "%s: it is not a Radiance picture", reader->source.path);
		error_set_remedy(reader->error, "save the panorama as .hdr");
		return false;
	}
	for (bool is_first = true; is_first || *line; is_first = false) {
		if (!read_line(reader, line, sizeof(line)))
			return false;
		if (strncmp(line, "FORMAT=", strlen("FORMAT=")) == 0 &&
		    !strstr(line, "32-bit_rle_rgbe"))
			return REFUSE(reader, "only the format 32-bit_rle_rgbe can be read");
	}
	return read_size(reader);
}

static bool read_channel(struct reader *reader, int channel)
{
	for (int x = 0; x < reader->width;) {
		int code = next_byte(reader), count = code > 128 ? code - 128 : code;
		uint8_t repeated = code > 128 ? next_byte(reader) : 0;

		if (count == 0 || count > reader->width - x)
			return REFUSE(reader, "a run of pixels does not fit its row");
		while (count-- > 0)
			reader->row[x++][channel] = code > 128 ? repeated : next_byte(reader);
	}
	return true;
}

static void read_pixel(struct reader *reader, uint8_t pixel[4])
{
	for (int channel = 0; channel < 4; channel++)
		pixel[channel] = next_byte(reader);
}

static bool read_row(struct reader *reader)
{
	uint8_t *first = reader->row[0];

	read_pixel(reader, first);
	if (reader->width < LEAST_CODED_WIDTH || reader->width > MOST_CODED_WIDTH ||
	    first[0] != 2 || first[1] != 2 || first[2] > 127) {
		for (int x = 1; x < reader->width; x++)
			read_pixel(reader, reader->row[x]);
		return !reader->failed;
	}
	if ((first[2] << 8 | first[3]) != reader->width)
		return REFUSE(reader, "a row's width is not the picture's");
	for (int channel = 0; channel < 4; channel++) {
		if (!read_channel(reader, channel))
			return false;
	}
	return !reader->failed;
}

static void add_row(struct panorama *panorama, const struct reader *reader, int y,
		    const double units[256])
{
	int from_top = reader->is_upside_down ? reader->height - 1 - y : y;
	struct vec4 *cells =
		panorama->sums +
		(ptrdiff_t)(from_top * panorama->height / reader->height) * panorama->width;

	for (int cell = 0, x = 0; cell < panorama->width; cell++) {
		struct vec4 *sum = &cells[reader->is_mirrored ? panorama->width - 1 - cell : cell];

		for (int end = (cell + 1) * reader->width / panorama->width; x < end; x++) {
			const uint8_t *pixel = reader->row[x];
			double unit = units[pixel[3]];

			*sum = (struct vec4){ sum->x + pixel[0] * unit, sum->y + pixel[1] * unit,
					      sum->z + pixel[2] * unit, sum->w + 1 };
		}
	}
}

static bool read_panorama(struct reader *reader, struct panorama *panorama)
{
	double units[256] = { 0 };

	if (!read_header(reader))
		return false;
	for (int exponent = 1; exponent < 256; exponent++)
		units[exponent] = ldexp(1, exponent - 136);
	panorama->width = MIN(reader->width, PANORAMA_WIDTH);
	panorama->height = MIN(reader->height, PANORAMA_HEIGHT);
	panorama->sums = alloc_zeroed((size_t)panorama->width * (size_t)panorama->height,
				      sizeof(*panorama->sums));
	reader->row = alloc_array((size_t)reader->width, sizeof(*reader->row));
	for (int y = 0; y < reader->height; y++) {
		if (!read_row(reader))
			return false;
		add_row(panorama, reader, y, units);
	}
	return true;
}

struct vec3 panorama_radiance(const void *context, struct vec3 direction)
{
	const struct panorama *panorama = context;
	float longitude = atan2f((float)direction.x, (float)-direction.z);
	double x = (0.5 + longitude / (2 * M_PI)) * panorama->width + 0.5;
	double y = acosf((float)CLAMP(direction.y, -1, 1)) / M_PI * panorama->height + 0.5;
	struct vec3 light = { 0 };

	for (int corner = 0; corner < 4; corner++) {
		int column = (int)x + corner % 2, row = (int)y + corner / 2;
		double share = (1 - fabs(column - x)) * (1 - fabs(row - y));
		struct vec4 sum =
			panorama->sums[CLAMP(row - 1, 0, panorama->height - 1) * panorama->width +
				       (column - 1 + panorama->width) % panorama->width];

		light = vec3_add(light,
				 vec3_scale((struct vec3){ sum.x, sum.y, sum.z }, share / sum.w));
	}
	return light;
}

bool panorama_load(const char *path, struct panorama *panorama, struct error *error)
{
	struct reader reader = { .error = error };

	*panorama = (struct panorama){ 0 };
	if (!source_open(&reader.source, path, error))
		return false;
	reader.block = alloc_array(SOURCE_BLOCK_SIZE, 1);

	bool ok = read_panorama(&reader, panorama);

	free(reader.row);
	free(reader.block);
	source_close(&reader.source);
	return ok;
}

struct environment *radiance_load(const char *path, struct error *error)
{
	struct panorama panorama;
	struct environment *environment = NULL;

	if (panorama_load(path, &panorama, error))
		environment = environment_create(panorama_radiance, &panorama,
						 panorama.height < PANORAMA_HEIGHT / 2
							 ? ENVIRONMENT_COARSE
							 : ENVIRONMENT_FINE);
	free(panorama.sums);
	return environment;
}

const struct environment *radiance_keep(const char *path, struct error *error)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct map kept;
	uint64_t key = hash_bytes(path, strlen(path));

	pthread_mutex_lock(&lock);

	struct environment *environment = map_get(&kept, key);

	if (!environment && (environment = radiance_load(path, error)))
		map_put(&kept, key, environment);
	pthread_mutex_unlock(&lock);
	return environment;
}
