#include "import/scalar.h"

#include <byteswap.h>
#include <string.h>

#include "base/macros.h"

#define HOST_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define bswap_8(bits) (bits)

double scalar_unit(enum scalar_type type)
{
	static const double units[] = {
		[SCALAR_INT8] = INT8_MAX,   [SCALAR_UINT8] = UINT8_MAX,
		[SCALAR_INT16] = INT16_MAX, [SCALAR_UINT16] = UINT16_MAX,
		[SCALAR_INT32] = INT32_MAX, [SCALAR_UINT32] = UINT32_MAX,
		[SCALAR_FLOAT32] = 1,	    [SCALAR_FLOAT64] = 1,
		[SCALAR_INT64] = 0x1p63,    [SCALAR_UINT64] = 0x1p64,
	};

	return units[type];
}

#define X(name, type, width)                                            \
	static inline type load_##name(const uint8_t *bytes, bool swap) \
	{                                                               \
		uint##width##_t bits;                                   \
		type value;                                             \
                                                                        \
		memcpy(&bits, bytes, sizeof(bits));                     \
		if (swap)                                               \
			bits = bswap_##width(bits);                     \
		memcpy(&value, &bits, sizeof(value));                   \
		return value;                                           \
	}
FOR_EACH_SCALAR(X)
#undef X

/* The usual layouts get loops of their own, with no test inside, which become vector code. */
#define FOR_EACH_VALUE(name, type, from, count, ...)                            \
	if ((from).big_endian != HOST_BIG_ENDIAN)                               \
		LOOP(name, type, from, count, (from).stride, true, __VA_ARGS__) \
	else if ((from).stride == sizeof(type))                                 \
		LOOP(name, type, from, count, sizeof(type), false, __VA_ARGS__) \
	else                                                                    \
		LOOP(name, type, from, count, (from).stride, false, __VA_ARGS__)

#define LOOP(name, type, from, count, stride, swap, ...)                     \
	for (size_t i = 0; i < (count); i++) {                               \
		type value = load_##name((from).bytes + i * (stride), swap); \
                                                                             \
		__VA_ARGS__;                                                 \
	}

void scalars_read(struct scalars scalars, size_t count, double *restrict values, size_t step)
{
	switch (scalars.type) {
#define X(name, type, width)                                                                 \
	case SCALAR_##name:                                                                  \
		FOR_EACH_VALUE(name, type, scalars, count, values[i * step] = (double)value) \
		break;
		FOR_EACH_SCALAR(X)
#undef X
	}
}

bool scalars_read_indices(struct scalars scalars, size_t count, uint32_t *restrict indices)
{
	uint64_t bits = 0;

	switch (scalars.type) {
#define X(name, type, width)                                                        \
	case SCALAR_##name:                                                         \
		FOR_EACH_VALUE(name, type, scalars, count, bits |= (uint64_t)value, \
			       indices[i] = (uint32_t)value)                        \
		return bits <= INT32_MAX;
		FOR_EACH_INTEGER(X)
#undef X
	default:
		return false;
	}
}

uint32_t indices_highest(const uint32_t *indices, size_t count)
{
	uint32_t highest = 0;

	for (size_t i = 0; i < count; i++)
		highest = MAX(highest, indices[i]);
	return highest;
}
