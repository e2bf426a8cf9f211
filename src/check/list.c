#include "check/list.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/clean.h"

#define BLANKS " \t"

bool list_is_file(const char *path)
{
	const char *dot = strrchr(path, '.');

	return dot && strcasecmp(dot, LIST_EXTENSION) == 0;
}

/* Ends the word in place and drops its quotes. Returns what follows, or a quote left open. */
static char *cut_word(char *word, bool *is_closed)
{
	char *from = word, *to = word, *opening = NULL, quote = '\0';

	for (; *from && (quote || !strchr(BLANKS, *from)); from++) {
		if (*from == quote) {
			quote = '\0';
		} else if (!quote && (*from == '"' || *from == '\'')) {
			quote = *from;
			opening = from;
		} else {
			*to++ = *from;
		}
	}
	from += strspn(from, BLANKS);
	*to = '\0';
	*is_closed = !quote;
	return quote ? opening : from;
}

static bool add_line(struct list *list, char *line, size_t number, struct error *error)
{
	ARRAY(char *) words = { 0 };
	char *at = line + strspn(line, BLANKS);
	bool is_closed = true;

	for (; is_closed && *at && *at != '#'; at = cut_word(at, &is_closed))
		ARRAY_PUSH(&words, at);
	if (words.count > 0) {
		ARRAY_PUSH(&words, NULL);
		ARRAY_PUSH(&list->lines, (struct list_line){ number, words.items });
	}
	return is_closed || FAIL(error, "%zu:%td: this quote is not closed", number, at - line + 1);
}

static bool add_lines(struct list *list, struct error *error)
{
	char *line = list->text + (strncmp(list->text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);

	for (size_t number = 1; *line; number++) {
		char *end = line + strcspn(line, "\r\n");
		char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');

		*end = '\0';
		if (!add_line(list, line, number, error))
			return false;
		line = next;
	}
	return true;
}

bool list_read(struct list *list, const char *path, struct error *error)
{
	FILE *file = fopen(path, "re");

	*list = (struct list){ 0 };
	if (!file)
		return FAIL(error, "%s: %s", path, strerror(errno));

	ssize_t length = getdelim(&list->text, &(size_t){ 0 }, '\0', file);
	bool is_read = !ferror(file) || FAIL(error, "%s: %s", path, strerror(errno));

	fclose(file);
	if (!is_read || length <= 0)
		return is_read;
	if (list->text[length - 1] == '\0')
		return FAIL(error, "%s: a list must be saved as UTF-8 text", path);
	if (add_lines(list, error))
		return true;
	error_prefix(error, "%s:", path);
	return false;
}

void list_finish(struct list *list)
{
	ARRAY_FOR_EACH (line, &list->lines)
		free(line->words);
	ARRAY_FINISH(&list->lines);
	free(list->text);
	list->text = NULL;
}
