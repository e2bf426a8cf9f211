/* Numbers as binary files hold them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Name, C type and width in bits. */
#define FOR_EACH_INTEGER(X)     \
	X(INT8, int8_t, 8)      \
	X(UINT8, uint8_t, 8)    \
	X(INT16, int16_t, 16)   \
	X(UINT16, uint16_t, 16) \
	X(INT32, int32_t, 32)   \
	X(UINT32, uint32_t, 32) \
	X(INT64, int64_t, 64)   \
	X(UINT64, uint64_t, 64)
#define FOR_EACH_SCALAR(X) FOR_EACH_INTEGER(X) X(FLOAT32, float, 32) X(FLOAT64, double, 64)

enum scalar_type {
#define X(name, type, bits) SCALAR_##name,
	FOR_EACH_SCALAR(X)
#undef X
};

/* Equally spaced numbers, which need not be aligned. */
struct scalars {
	const uint8_t *bytes;
	size_t stride;
	enum scalar_type type;
	bool big_endian;
};

static inline size_t scalar_size(enum scalar_type type)
{
#define X(name, type, bits) sizeof(type),
	static const uint8_t sizes[] = { FOR_EACH_SCALAR(X) };
#undef X

	return sizes[type];
}

static inline bool scalar_is_real(enum scalar_type type)
{
	return type == SCALAR_FLOAT32 || type == SCALAR_FLOAT64;
}

/* The value that stands for 1 when the type holds a fraction. */
double scalar_unit(enum scalar_type type);

/* Writes `count` numbers, at every `step`th place of `values`. */
void scalars_read(struct scalars scalars, size_t count, double *values, size_t step);
/* Writes `count` integers. False if one is negative or needs more than 31 bits. */
bool scalars_read_indices(struct scalars scalars, size_t count, uint32_t *indices);
/* 0 if there are none. */
uint32_t indices_highest(const uint32_t *indices, size_t count);

static inline double scalar_read(const uint8_t *bytes, enum scalar_type type, bool big_endian)
{
	double value;

	scalars_read((struct scalars){ bytes, 0, type, big_endian }, 1, &value, 1);
	return value;
}

static inline uint32_t little_uint32(const uint8_t *bytes)
{
	return (uint32_t)scalar_read(bytes, SCALAR_UINT32, false);
}
