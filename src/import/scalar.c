#include "import/scalar.h"

#include <byteswap.h>
#include <string.h>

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

#define X(name, type, width)                                                                       \
	static inline void read_##name(struct scalars from, size_t count, double *to, size_t step, \
				       bool swap)                                                  \
	{                                                                                          \
		for (size_t i = 0; i < count; i++) {                                               \
			uint##width##_t bits;                                                      \
			type value;                                                                \
                                                                                                   \
			memcpy(&bits, from.bytes + i * from.stride, sizeof(bits));                 \
			if (swap)                                                                  \
				bits = bswap_##width(bits);                                        \
			memcpy(&value, &bits, sizeof(value));                                      \
			to[i * step] = (double)value;                                              \
		}                                                                                  \
	}
FOR_EACH_SCALAR(X)
#undef X

/* Each call has a constant for `swap`, so that it compiles to a loop with no test inside. */
void scalars_read(struct scalars scalars, size_t count, double *values, size_t step)
{
	switch (scalars.type) {
#define X(name, type, width)                                              \
	case SCALAR_##name:                                               \
		if (scalars.big_endian == HOST_BIG_ENDIAN)                \
			read_##name(scalars, count, values, step, false); \
		else                                                      \
			read_##name(scalars, count, values, step, true);  \
		break;
		FOR_EACH_SCALAR(X)
#undef X
	}
}
