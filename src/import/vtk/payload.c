#include "import/vtk/payload.h"

#include <inttypes.h>

#include "import/base64.h"
#include "import/scalar.h"

/* Compressed data may exceed twice what is wanted of them by this much, which bounds the work. */
#define SLACK 1024
#define ENDS_TOO_SOON "the array is damaged, or the file ends within it"

/* How many decoded bytes the rest of the file can hold. */
static uint64_t room(const struct payload *payload)
{
	uint64_t left = payload->source->size - MIN(payload->offset, payload->source->size);
	uint64_t bytes = payload->packing.base64 ? left / 4 * 3 : left;

	return bytes - MIN(payload->skipped, bytes);
}

/* Decoded, but not expanded. */
static const uint8_t *read_stored(const struct payload *payload, uint64_t first, uint64_t size,
				  struct payload_scratch *scratch)
{
	struct error ignored;

	if (first > room(payload) || size > room(payload) - first)
		return NULL;
	first += payload->skipped;
	ARRAY_RESIZE(&scratch->packed, (size_t)size + 2);
	if (!payload->packing.base64)
		return source_read(payload->source, payload->offset + first, scratch->packed.items,
				   (size_t)size, &ignored)
			       ? scratch->packed.items
			       : NULL;

	size_t lead = first % 3, wanted = lead + (size_t)size;

	ARRAY_RESIZE(&scratch->text, (wanted + 2) / 3 * 4);
	if (!source_read(payload->source, payload->offset + first / 3 * 4, scratch->text.items,
			 scratch->text.count, &ignored) ||
	    !base64_decode((const char *)scratch->text.items, scratch->packed.items, wanted))
		return NULL;
	return scratch->packed.items + lead;
}

static uint64_t header_number(const struct payload *payload, const uint8_t *header, size_t which)
{
	size_t word = payload->packing.header_word;
	double value = scalar_read(header + which * word, word == 8 ? SCALAR_UINT64 : SCALAR_UINT32,
				   payload->packing.big_endian);

	return (uint64_t)MIN(value, 0x1p48);
}

/* Some writers encode the header apart from the data, so that padding comes between. */
static void skip_header(struct payload *payload, uint64_t size)
{
	uint64_t end = payload->offset + (size + 2) / 3 * 4;
	struct error ignored;
	char last;

	if (payload->packing.base64 && source_read(payload->source, end - 1, &last, 1, &ignored) &&
	    last == '=')
		payload->offset = end;
	else
		payload->skipped = size;
}

/* The number of blocks, the size of each, that of the last, then each one's compressed size. */
static bool read_blocks(struct payload *payload, struct payload_scratch *scratch)
{
	uint64_t word = payload->packing.header_word, most = 2 * payload->size + SLACK, end = 0;
	const uint8_t *header = read_stored(payload, 0, 3 * word, scratch);
	uint64_t count = header ? header_number(payload, header, 0) : 0;

	if (count == 0 || count > most ||
	    !(header = read_stored(payload, 0, (3 + count) * word, scratch)))
		return false;

	uint64_t last = header_number(payload, header, 2);

	payload->block_size = header_number(payload, header, 1);
	if (count == 1 && last > 0)
		payload->block_size = last;
	if (payload->block_size == 0 || last > payload->block_size ||
	    count > INT64_MAX / payload->block_size)
		return false;
	payload->size = (count - 1) * payload->block_size + (last ? last : payload->block_size);
	for (size_t i = 0; i < count && end <= payload->source->size; i++)
		ARRAY_PUSH(&payload->block_ends, end += header_number(payload, header, 3 + i));
	skip_header(payload, (3 + count) * word);
	return payload->size <= most && end <= MIN(room(payload), most + count * SLACK);
}

static bool read_header(struct payload *payload, struct payload_scratch *scratch)
{
	if (payload->packing.codec)
		return read_blocks(payload, scratch);

	const uint8_t *header = read_stored(payload, 0, payload->packing.header_word, scratch);

	if (!header)
		return false;
	payload->size = header_number(payload, header, 0);
	skip_header(payload, payload->packing.header_word);
	return true;
}

bool payload_init(struct payload *payload, const struct source *source, uint64_t offset,
		  struct packing packing, uint64_t size, struct error *error)
{
	struct payload_scratch scratch = { 0 };

	*payload = (struct payload){ source, packing, offset, .size = size };

	bool whole = packing.header_word == 0 || read_header(payload, &scratch);

	payload_scratch_finish(&scratch);
	if (!whole || (!packing.codec && size > room(payload)))
		return FAIL(error, ENDS_TOO_SOON);
	return payload->size >= size ||
	       FAIL(error, "the array has %" PRIu64 " bytes, but needs %" PRIu64, payload->size,
		    size);
}

void payload_finish(struct payload *payload)
{
	ARRAY_FINISH(&payload->block_ends);
}

const uint8_t *payload_read(const struct payload *payload, uint64_t first, size_t size,
			    struct payload_scratch *scratch)
{
	if (!payload->packing.codec)
		return read_stored(payload, first, size, scratch);

	const uint64_t *ends = payload->block_ends.items, whole = payload->block_size;

	scratch->bytes.count = 0;
	for (uint64_t block = first / whole; block * whole < first + size; block++) {
		uint64_t start = block > 0 ? ends[block - 1] : 0;
		size_t expanded = (size_t)MIN(whole, payload->size - block * whole);
		const uint8_t *packed = read_stored(payload, start, ends[block] - start, scratch);

		if (!packed || !payload->packing.codec->expand(
				       packed, (size_t)(ends[block] - start),
				       ARRAY_EXTEND(&scratch->bytes, expanded), expanded))
			return NULL;
	}
	return scratch->bytes.items + first % whole;
}

void payload_scratch_finish(struct payload_scratch *scratch)
{
	ARRAY_FINISH(&scratch->text);
	ARRAY_FINISH(&scratch->packed);
	ARRAY_FINISH(&scratch->bytes);
}
