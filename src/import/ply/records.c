#include "import/ply/records.h"

#include <inttypes.h>

#include "import/rows.h"

struct decoder {
	struct import *import;
	const struct ply_header *header;
	struct ply_sink sink;
	struct ply_batch batch; /* Its element is NULL after the last. */
	uint64_t records_left;

	ARRAY(uint8_t) window; /* The part of a binary file that is in memory. */
	uint64_t window_offset, offset;
};

/* Moves to the first element from `next` on that has any records. */
static void start_element(struct decoder *decoder, size_t next)
{
	while (next < decoder->header->elements.count &&
	       decoder->header->elements.items[next].count == 0)
		next++;
	decoder->batch.element = next < decoder->header->elements.count
					 ? &decoder->header->elements.items[next]
					 : NULL;
	decoder->records_left = decoder->batch.element ? decoder->batch.element->count : 0;
}

/* Counts records that have been decoded, and stores the batch if it is full or the last. */
static bool accept_records(struct decoder *decoder, size_t count, struct error *error)
{
	enum ply_kind kind = decoder->batch.element->kind;

	decoder->batch.count += count;
	decoder->records_left -= count;
	if (decoder->batch.count < PLY_BATCH_SIZE && decoder->records_left > 0)
		return true;
	if (kind != PLY_OTHER &&
	    !decoder->sink.store(decoder->sink.context, &decoder->batch, error))
		return false;
	decoder->batch.count = decoder->batch.corners.count = decoder->batch.uvs.count = 0;
	if (decoder->records_left == 0)
		start_element(decoder,
			      (size_t)(decoder->batch.element - decoder->header->elements.items) +
				      1);
	return true;
}

static bool check_length(const struct decoder *decoder, double length, uint64_t offset,
			 struct error *error)
{
	if (length >= 0 && length <= MESH_MAX_COUNT && (uint32_t)length == length)
		return true;
	return PLY_FAIL(decoder->header, offset, error, "a list cannot have %.15g items", length);
}

static bool decode_list(struct decoder *decoder, const struct row *row, size_t *column,
			enum ply_role role)
{
	struct ply_batch *batch = &decoder->batch;
	struct ply_record *record = &batch->records[batch->count];
	double given = row->values[(*column)++];

	if (!check_length(decoder, given, record->offset, row->text->error))
		return false;

	size_t length = (size_t)given;

	if (length > row->count - *column)
		return row_expected(row, row->count, "a number");
	if (role == PLY_CORNERS) {
		ARRAY_APPEND(&batch->corners, &row->values[*column], length);
		record->corner_count = length;
	} else if (role == PLY_CORNER_UVS) {
		ARRAY_APPEND(&batch->uvs, &row->values[*column], length);
		record->uv_count = length;
	}
	*column += length;
	return true;
}

static bool decode_row(void *context, const struct row *row)
{
	struct decoder *decoder = context;
	struct ply_record *record = &decoder->batch.records[decoder->batch.count];
	size_t column = 0;

	if (!decoder->batch.element)
		return row_expected(row, 0, "no more records than the header declares");
	if (!row_check_numbers(row))
		return false;
	record->offset = text_offset(row->text, row->start);
	record->corner_count = record->uv_count = 0;
	ARRAY_FOR_EACH (property, &decoder->batch.element->properties) {
		if (column == row->count)
			return row_expected(row, column, "a number");
		if (property->role < PLY_CORNERS)
			record->values[property->role] = row->values[column];
		if (!property->is_list)
			column++;
		else if (!decode_list(decoder, row, &column, property->role))
			return false;
	}
	if (column < row->count)
		return row_expected(row, column, "no more numbers than the header declares");
	return accept_records(decoder, 1, row->text->error);
}

static bool fail_as_short(const struct decoder *decoder)
{
	return PLY_FAIL(decoder->header, decoder->import->source.size, decoder->import->error,
			"the file ends after %" PRIu64 " of an element's %" PRIu64 " records",
			decoder->batch.element->count - decoder->records_left,
			decoder->batch.element->count);
}

static bool read_text(struct decoder *decoder)
{
	return rows_read(decoder->import, decoder->header->size,
			 &(struct row_reader){ .take = decode_row, .context = decoder }) &&
	       (!decoder->batch.element || fail_as_short(decoder));
}

/* Brings at least `size` bytes from decoder->offset on into the window. */
static bool fetch(struct decoder *decoder, uint64_t size)
{
	struct import *import = decoder->import;
	uint64_t left = import->source.size - decoder->offset;

	if (decoder->offset + size <= decoder->window_offset + decoder->window.count)
		return true;
	if (size > left)
		return fail_as_short(decoder);
	ARRAY_RESIZE(&decoder->window, (size_t)MIN(MAX(2 * size, SOURCE_BLOCK_SIZE), left));
	decoder->window_offset = decoder->offset;
	return source_read(&import->source, decoder->offset, decoder->window.items,
			   decoder->window.count, import->error) &&
	       import_progress(import, (double)decoder->offset / (double)import->source.size);
}

/* One number of the record at decoder->offset, and the same of those after it if they are alike. */
static struct scalars column(const struct decoder *decoder, size_t within, enum scalar_type type,
			     size_t record_size)
{
	return (struct scalars){ decoder->window.items +
					 (decoder->offset - decoder->window_offset) + within,
				 record_size, type, decoder->header->encoding == PLY_BIG_ENDIAN };
}

/* Records whose lists have the same lengths can be decoded together, a column at a time. */
struct layout {
	size_t size;
	size_t starts[PLY_MAX_PROPERTIES], lengths[PLY_MAX_PROPERTIES];
};

static bool measure_record(struct decoder *decoder, struct layout *layout)
{
	uint64_t size = 0;

	for (size_t i = 0; i < decoder->batch.element->properties.count; i++) {
		const struct ply_property *property = &decoder->batch.element->properties.items[i];
		double length = 1;

		if (property->is_list) {
			if (!fetch(decoder, size + scalar_size(property->length_type)))
				return false;
			scalars_read(column(decoder, (size_t)size, property->length_type, 0), 1,
				     &length, 1);
			if (!check_length(decoder, length, decoder->offset + size,
					  decoder->import->error))
				return false;
			size += scalar_size(property->length_type);
		}
		layout->starts[i] = (size_t)size;
		layout->lengths[i] = (size_t)length;
		size += (uint64_t)length * scalar_size(property->type);
	}
	layout->size = (size_t)size;
	return fetch(decoder, size);
}

static size_t count_alike(const struct decoder *decoder, const struct layout *layout)
{
	size_t in_window =
		(size_t)(decoder->window_offset + decoder->window.count - decoder->offset);
	size_t count = MIN(PLY_BATCH_SIZE - decoder->batch.count, (size_t)decoder->records_left);

	count = MIN(count, in_window / MAX(layout->size, 1));
	for (size_t i = 0; i < decoder->batch.element->properties.count; i++) {
		const struct ply_property *property = &decoder->batch.element->properties.items[i];
		size_t width = scalar_size(property->length_type), alike = 1;

		if (!property->is_list)
			continue;

		const uint8_t *first =
			column(decoder, layout->starts[i] - width, SCALAR_UINT8, 0).bytes;

		for (size_t byte = 0; byte < width; byte++, count = alike) {
			for (alike = 1;
			     alike < count && first[alike * layout->size + byte] == first[byte];)
				alike++;
		}
	}
	return count;
}

static void decode_columns(struct scalars from, size_t count, size_t length, double *items)
{
	for (size_t i = 0; i < length; i++, from.bytes += scalar_size(from.type))
		scalars_read(from, count, items + i, length);
}

static void decode_alike(struct decoder *decoder, const struct layout *layout, size_t count)
{
	struct ply_record *records = &decoder->batch.records[decoder->batch.count];
	size_t corner_count = 0, uv_count = 0;

	for (size_t i = 0; i < decoder->batch.element->properties.count; i++) {
		const struct ply_property *property = &decoder->batch.element->properties.items[i];
		struct scalars from =
			column(decoder, layout->starts[i], property->type, layout->size);

		if (property->role < PLY_CORNERS) {
			scalars_read(from, count, &records->values[property->role],
				     sizeof(*records) / sizeof(double));
		} else if (property->role == PLY_CORNERS) {
			corner_count = layout->lengths[i];
			decode_columns(from, count, corner_count,
				       ARRAY_EXTEND(&decoder->batch.corners, count * corner_count));
		} else if (property->role == PLY_CORNER_UVS) {
			uv_count = layout->lengths[i];
			decode_columns(from, count, uv_count,
				       ARRAY_EXTEND(&decoder->batch.uvs, count * uv_count));
		}
	}
	for (size_t i = 0; i < count; i++, decoder->offset += layout->size) {
		records[i].corner_count = corner_count;
		records[i].uv_count = uv_count;
		records[i].offset = decoder->offset;
	}
}

static bool read_binary(struct decoder *decoder)
{
	struct layout layout = { 0 };

	for (decoder->offset = decoder->header->size; decoder->batch.element;) {
		if (!measure_record(decoder, &layout))
			return false;

		size_t count = count_alike(decoder, &layout);

		decode_alike(decoder, &layout, count);
		if (!accept_records(decoder, count, decoder->import->error))
			return false;
	}
	return true;
}

bool ply_records_read(struct import *import, const struct ply_header *header, struct ply_sink sink)
{
	struct decoder decoder = { import, header, .sink = sink };

	/* So that they are never NULL. */
	ARRAY_RESERVE(&decoder.batch.corners, 1);
	ARRAY_RESERVE(&decoder.batch.uvs, 1);
	start_element(&decoder, 0);

	bool ok = header->encoding == PLY_TEXT ? read_text(&decoder) : read_binary(&decoder);

	ARRAY_FINISH(&decoder.batch.corners);
	ARRAY_FINISH(&decoder.batch.uvs);
	ARRAY_FINISH(&decoder.window);
	return ok;
}
