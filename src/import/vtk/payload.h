/* The bytes of one of VTK's binary arrays, which may be in base64, and compressed in blocks. */
#pragma once

#include "base/array.h"
#include "import/source.h"
#include "import/vtk/codec.h"

struct packing {
	bool base64, big_endian;
	uint8_t header_word; /* The bytes of each number in the header. 0 if there is no header. */
	const struct codec *codec;
};

struct payload {
	const struct source *source;
	struct packing packing;
	uint64_t offset;  /* In the file. */
	uint64_t skipped; /* Decoded bytes from there to the data. */
	uint64_t size, block_size;
	ARRAY(uint64_t) block_ends; /* In the compressed data. */
};

/* Buffers for one thread. Zeroed, they are ready. */
struct payload_scratch {
	ARRAY(uint8_t) text, packed, bytes;
};

/* Checks that it has at least `size` bytes. Finish it even if it has not. Errors name no place. */
bool payload_init(struct payload *payload, const struct source *source, uint64_t offset,
		  struct packing packing, uint64_t size, struct error *error);
void payload_finish(struct payload *payload);
/* The result is in `scratch`. NULL if the data are damaged. */
const uint8_t *payload_read(const struct payload *payload, uint64_t first, size_t size,
			    struct payload_scratch *scratch);
void payload_scratch_finish(struct payload_scratch *scratch);
