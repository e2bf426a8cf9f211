/* The records of a PLY file. Either encoding is decoded into batches of doubles. */
#pragma once

#include "import/ply/header.h"

/* Few enough records to stay in the first-level cache. */
#define PLY_BATCH_SIZE 128

struct ply_record {
	double values[PLY_CORNERS];    /* By role. */
	size_t corner_count, uv_count; /* The lengths of its lists. */
	uint64_t offset;
};

struct ply_batch {
	const struct ply_element *element;
	struct ply_record records[PLY_BATCH_SIZE];
	size_t count;
	ARRAY(double) corners, uvs; /* The records' lists, one after another. */
};

struct ply_sink {
	bool (*store)(void *context, const struct ply_batch *batch, struct error *error);
	void *context;
};

/* Passes on, in order, the records of every element whose kind is known. */
bool ply_records_read(struct import *import, const struct ply_header *header, struct ply_sink sink);
