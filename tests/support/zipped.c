#include "support/zipped.h"

#include <zlib.h>

#include "base/array.h"

#define ZLIB_HEAD 2
#define ZLIB_TAIL 4

struct output {
	ARRAY(uint8_t) bytes;
};

static void put(struct output *output, size_t width, uint64_t value)
{
	for (size_t i = 0; i < width; i++)
		ARRAY_PUSH(&output->bytes, (uint8_t)(value >> 8 * i));
}

/* What the local header and the directory both say. */
static void put_description(struct output *output, uint64_t checksum, size_t packed, size_t size,
			    size_t name_length)
{
	put(output, 2, 20); /* The version that is needed. */
	put(output, 2, 0);
	put(output, 2, Z_DEFLATED);
	put(output, 4, 0);
	put(output, 4, checksum);
	put(output, 4, packed);
	put(output, 4, size);
	put(output, 4, name_length);
}

/* `part` is a name, a line end and the contents. */
static void add_part(struct output *body, struct output *directory, const uint8_t *part,
		     const uint8_t *end)
{
	const uint8_t *name_end = memchr(part, '\n', (size_t)(end - part)),
		      *data = name_end ? name_end + 1 : end;
	size_t name_length = name_end ? (size_t)(name_end - part) : 0, size = (size_t)(end - data);
	uLongf packed = compressBound(size);
	uint8_t *deflated = alloc_array(packed, 1);
	uint64_t checksum = crc32_z(0, data, size);

	compress2(deflated, &packed, data, size, Z_BEST_SPEED);
	packed -= ZLIB_HEAD + ZLIB_TAIL;

	put(directory, 6, 0x001402014b50);
	put_description(directory, checksum, packed, size, name_length);
	put(directory, 6, 0);
	put(directory, 4, 0);
	put(directory, 4, body->bytes.count);
	ARRAY_APPEND(&directory->bytes, part, name_length);

	put(body, 4, 0x04034b50);
	put_description(body, checksum, packed, size, name_length);
	ARRAY_APPEND(&body->bytes, part, name_length);
	ARRAY_APPEND(&body->bytes, deflated + ZLIB_HEAD, packed);
	free(deflated);
}

uint8_t *zip_bundle(const uint8_t *bundle, size_t size, size_t *zipped_size)
{
	const size_t mark = strlen(ZIPPED_MARK);
	const uint8_t *end = bundle + size;
	struct output body = { 0 }, directory = { 0 };
	size_t count = 0;

	for (const uint8_t *at = memmem(bundle, size, ZIPPED_MARK, mark), *next; at;
	     at = next, count++) {
		next = memmem(at + mark, (size_t)(end - at) - mark, ZIPPED_MARK, mark);
		add_part(&body, &directory, at + mark, next ? next : end);
	}

	size_t start = body.bytes.count;

	ARRAY_APPEND(&body.bytes, directory.bytes.items, directory.bytes.count);
	put(&body, 8, 0x06054b50);
	put(&body, 2, count);
	put(&body, 2, count);
	put(&body, 4, directory.bytes.count);
	put(&body, 6, start);
	ARRAY_FINISH(&directory.bytes);
	*zipped_size = body.bytes.count;
	return body.bytes.items;
}
