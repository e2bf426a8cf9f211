#include "import/base64.h"

#include <pthread.h>
#include <string.h>

/* However far it is shifted, it leaves bits above the 24 of a group. */
#define NOT_A_DIGIT UINT32_MAX

static uint32_t digits[UINT8_MAX + 1];

static void fill_digits(void)
{
	static const char alphabet[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	memset(digits, (uint8_t)NOT_A_DIGIT, sizeof(digits));
	for (uint32_t i = 0; alphabet[i]; i++)
		digits[(uint8_t)alphabet[i]] = i;
}

static inline uint32_t decode_group(const uint8_t text[4], uint8_t bytes[3])
{
	uint32_t group = digits[text[0]] << 18 | digits[text[1]] << 12 | digits[text[2]] << 6 |
			 digits[text[3]];

	bytes[0] = (uint8_t)(group >> 16);
	bytes[1] = (uint8_t)(group >> 8);
	bytes[2] = (uint8_t)group;
	return group;
}

bool base64_decode(const char *text, uint8_t *bytes, size_t size)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	uint8_t last_text[] = { 'A', 'A', 'A', 'A' }, last_bytes[3];
	uint32_t seen = 0;

	pthread_once(&once, fill_digits);
	for (; size >= 3; size -= 3, text += 4, bytes += 3)
		seen |= decode_group((const uint8_t *)text, bytes);
	if (size > 0) {
		memcpy(last_text, text, size + 1);
		seen |= decode_group(last_text, last_bytes);
		memcpy(bytes, last_bytes, size);
	}
	return seen >> 24 == 0;
}
