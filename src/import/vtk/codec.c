#include "import/vtk/codec.h"

#include <libdeflate.h>
#include <lz4.h>
#include <lzma.h>
#include <string.h>

#include "base/library.h"

/* The highest preset needs 65 MiB. */
#define LZMA_MAX_MEMORY ((uint64_t)128 << 20)

/* It is twice as fast as zlib. */
#define DEFLATE_FUNCTIONS(X)             \
	X(libdeflate_alloc_decompressor) \
	X(libdeflate_zlib_decompress)    \
	X(libdeflate_free_decompressor)
#define LZ4_FUNCTIONS(X) X(LZ4_decompress_safe)
#define LZMA_FUNCTIONS(X) X(lzma_stream_buffer_decode)

LIBRARY(deflate, DEFLATE_FUNCTIONS, SONAME_DEFLATE, "libdeflate0");
LIBRARY(lz4, LZ4_FUNCTIONS, SONAME_LZ4, "liblz4-1");
LIBRARY(lzma, LZMA_FUNCTIONS, SONAME_LZMA, "liblzma5");

static bool expand_zlib(const void *packed, size_t packed_size, void *bytes, size_t size)
{
	struct libdeflate_decompressor *state = deflate.libdeflate_alloc_decompressor();
	bool ok = state && deflate.libdeflate_zlib_decompress(state, packed, packed_size, bytes,
							      size, NULL) == LIBDEFLATE_SUCCESS;

	deflate.libdeflate_free_decompressor(state);
	return ok;
}

static bool expand_lz4(const void *packed, size_t packed_size, void *bytes, size_t size)
{
	return MAX(packed_size, size) <= INT_MAX &&
	       lz4.LZ4_decompress_safe(packed, bytes, (int)packed_size, (int)size) == (int)size;
}

static bool expand_lzma(const void *packed, size_t packed_size, void *bytes, size_t size)
{
	uint64_t memory = LZMA_MAX_MEMORY;
	size_t taken = 0, given = 0;

	return lzma.lzma_stream_buffer_decode(&memory, 0, NULL, packed, &taken, packed_size, bytes,
					      &given, size) == LZMA_OK &&
	       given == size;
}

const struct codec *codec_load(const char *name, struct error *error)
{
	static const struct codec codecs[] = {
		{ "vtkZLibDataCompressor", &deflate_library, expand_zlib },
		{ "vtkLZ4DataCompressor", &lz4_library, expand_lz4 },
		{ "vtkLZMADataCompressor", &lzma_library, expand_lzma },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(codecs); i++) {
		if (strcmp(name, codecs[i].name) == 0)
			return library_load(codecs[i].library, error) ? &codecs[i] : NULL;
	}
	error_set(error, "the compressor \"%.40s\" is not supported", name);
	return NULL;
}
