/*
 * A packed record is words of four bytes: a mark, the three counts, the integers, the reals and
 * the strings' lengths. The strings' characters follow, then blanks to the end of the line.
 */
#include <stdint.h>
#include <string.h>

#include "base/macros.h"
#include "phigs/fortran/fortran.h"

#define WORD sizeof(Pint)

struct head {
	char mark[WORD];
	Pint int_count, real_count, string_count;
};

static const char mark[WORD] = { 'P', 'R', 'E', 'C' };

static size_t size_before_chars(const struct head *head)
{
	return sizeof(*head) + WORD * ((size_t)head->int_count + (size_t)head->real_count +
				       (size_t)head->string_count);
}

static char *put(char *at, const void *from, size_t size)
{
	return size > 0 ? mempcpy(at, from, size) : at;
}

static Pint string_length(const struct data_record *record, Pint index)
{
	return record->lengths ? record->lengths[index] : (Pint)strlen(record->strings[index]);
}

Pint data_record_pack(const struct data_record *record, Pint room, Pint *line_count, char *lines)
{
	struct head head = { "", record->int_count, record->real_count, record->string_count };
	size_t size = size_before_chars(&head);

	for (Pint i = 0; i < head.string_count; i++)
		size += (size_t)string_length(record, i);
	*line_count = (Pint)MIN((size + DATA_RECORD_LINE - 1) / DATA_RECORD_LINE, INT_MAX);
	if (*line_count > room || *line_count == INT_MAX)
		return PE_FTN_2001;

	memcpy(head.mark, mark, WORD);
	memset(lines, ' ', (size_t)*line_count * DATA_RECORD_LINE);
	lines = put(lines, &head, sizeof(head));
	lines = put(lines, record->ints, WORD * (size_t)head.int_count);
	lines = put(lines, record->reals, WORD * (size_t)head.real_count);
	for (Pint i = 0; i < head.string_count; i++)
		lines = put(lines, &(Pint){ string_length(record, i) }, WORD);
	for (Pint i = 0; i < head.string_count; i++)
		lines = put(lines, record->strings[i], (size_t)string_length(record, i));
	return 0;
}

static void *take_words(const char **at, Pint count)
{
	void *words = alloc_copy(*at, (size_t)count, WORD);

	*at += WORD * (size_t)count;
	return words;
}

Pint data_record_unpack(const char *lines, Pint line_count, struct data_record *record)
{
	struct head head;

	*record = (struct data_record){ 0 };
	if (line_count <= 0)
		return line_count < 0 ? PE_FTN_2004 : 0;

	const char *at = lines + sizeof(head), *end = lines + (size_t)line_count * DATA_RECORD_LINE;

	memcpy(&head, lines, sizeof(head));
	if (memcmp(head.mark, mark, WORD) != 0 || head.int_count < 0 || head.real_count < 0 ||
	    head.string_count < 0 || size_before_chars(&head) > (size_t)(end - lines))
		return PE_FTN_2003;

	record->int_count = head.int_count;
	record->real_count = head.real_count;
	record->ints = take_words(&at, head.int_count);
	record->reals = take_words(&at, head.real_count);
	record->lengths = take_words(&at, head.string_count);
	record->strings = alloc_zeroed((size_t)head.string_count, sizeof(char *));
	for (; record->string_count < head.string_count; record->string_count++) {
		Pint length = record->lengths[record->string_count];

		if (length < 0 || length > end - at) {
			data_record_finish(record);
			return PE_FTN_2003;
		}
		record->strings[record->string_count] = fortran_string(at, (size_t)length);
		at += length;
	}
	return 0;
}

void data_record_finish(struct data_record *record)
{
	for (Pint i = 0; i < record->string_count; i++)
		free(record->strings[i]);
	free(record->strings);
	free(record->lengths);
	free(record->reals);
	free(record->ints);
	*record = (struct data_record){ 0 };
}

FORTRAN(pprec, const Pint *int_count, Pint *ints, const Pint *real_count, Pfloat *reals,
	const Pint *string_count, Pint *lengths, char *strings, const Pint *room, Pint *error,
	Pint *line_count, char *lines, size_t string_size)
{
	*error = *int_count < 0 || *real_count < 0 || *string_count < 0 ? PE_FTN_2004 : 0;
	for (Pint i = 0; !*error && i < *string_count; i++) {
		if (lengths[i] < 0 || (size_t)lengths[i] > string_size)
			*error = PE_FTN_2004;
	}
	if (*error)
		return;

	char **starts = alloc_array((size_t)*string_count, sizeof(*starts));

	for (size_t i = 0; i < (size_t)*string_count; i++)
		starts[i] = strings + i * string_size;
	*error = data_record_pack(&(struct data_record){ *int_count, *real_count, *string_count,
							 ints, reals, starts, lengths },
				  *room, line_count, lines);
	free(starts);
}

FORTRAN(purec, const Pint *line_count, const char *lines, const Pint *int_room,
	const Pint *real_room, const Pint *string_room, Pint *error, Pint *int_count, Pint *ints,
	Pint *real_count, Pfloat *reals, Pint *string_count, Pint *lengths, char *strings,
	size_t line_size, size_t string_size)
{
	struct data_record record;

	(void)line_size;
	*error = data_record_unpack(lines, *line_count, &record);
	if (*error)
		return;
	*int_count = record.int_count;
	*real_count = record.real_count;
	*string_count = record.string_count;
	if (*int_count > *int_room || *real_count > *real_room || *string_count > *string_room)
		*error = PE_FTN_2001;
	if (!*error) {
		put((char *)ints, record.ints, WORD * (size_t)record.int_count);
		put((char *)reals, record.reals, WORD * (size_t)record.real_count);
	}
	for (size_t i = 0; !*error && i < (size_t)record.string_count; i++) {
		lengths[i] = record.lengths[i];
		if (!fortran_set_string(strings + i * string_size, string_size, record.strings[i],
					(size_t)lengths[i]))
			*error = PE_FTN_2001;
	}
	data_record_finish(&record);
}
