/* Decimal numbers in text, whatever the locale. The text must end in something that is no digit. */
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any 19 digits fit in 64 bits. */
#define DECIMAL_MAX_DIGITS 19
/* The highest power of ten that a double holds exactly. */
#define DECIMAL_MAX_POWER 22

extern const double decimal_powers[DECIMAL_MAX_POWER + 1];

/* The "C" locale. */
locale_t decimal_locale(void);
/* For what decimal_parse() does not do itself: long numbers, extreme ones, NaN and infinity. */
const char *decimal_parse_slowly(const char *text, double *value);

/* Appends digits to *value, which wraps if there are too many, and returns where they end. */
static inline const char *decimal_digits(const char *at, uint64_t *value)
{
	uint64_t sum = *value;

	for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++)
		sum = 10 * sum + digit;
	*value = sum;
	return at;
}

/* Returns the number's end, or NULL if there is no number. One that is too large is clamped. */
static inline const char *decimal_parse_integer(const char *text, int64_t *value)
{
	const char *digits = text + (*text == '-' || *text == '+');
	uint64_t size = 0;
	const char *end = decimal_digits(digits, &size);

	if (end - digits >= DECIMAL_MAX_DIGITS)
		size = INT64_MAX;
	*value = *text == '-' ? -(int64_t)size : (int64_t)size;
	return end > digits ? end : NULL;
}

/* The same for a real number. It is correctly rounded up to 15 digits, and all but so beyond. */
static inline const char *decimal_parse(const char *text, double *value)
{
	const char *start = text + (*text == '-' || *text == '+');
	uint64_t mantissa = 0;
	const char *at = decimal_digits(start, &mantissa);
	int64_t digits = at - start, decimals = 0, power = 0;

	/* Indices are most of a file, and need no division. */
	if ((unsigned char)*at <= ' ' && digits > 0 && digits < DECIMAL_MAX_DIGITS) {
		*value = *text == '-' ? -(double)(int64_t)mantissa : (double)(int64_t)mantissa;
		return at;
	}
	if (*at == '.') {
		start = at + 1;
		at = decimal_digits(start, &mantissa);
		decimals = at - start;
		digits += decimals;
	}
	if (*at == 'e' || *at == 'E')
		at = decimal_parse_integer(at + 1, &power);
	if (!at || digits == 0 || digits > DECIMAL_MAX_DIGITS ||
	    power < decimals - DECIMAL_MAX_POWER || power > decimals + DECIMAL_MAX_POWER)
		return decimal_parse_slowly(text, value);

	double size = power > decimals ? (double)mantissa * decimal_powers[power - decimals]
				       : (double)mantissa / decimal_powers[decimals - power];

	*value = *text == '-' ? -size : size;
	return at;
}
