/* A list has a case on each line: its name, its file, and any look and view flags. */
#include <errno.h>
#include <stdio.h>

#include "viewer/suite.h"

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Cuts the next word out of the line, dropping its quotes. NULL at the end or at an open quote. */
static char *cut_word(char **at)
{
	char *word = *at + strspn(*at, BLANKS), *from = word, *to = word;
	char quote = '\0';

	*at = word;
	if (*word == '\0' || *word == '#')
		return NULL;
	for (; *from && (quote || !strchr(BLANKS, *from)); from++) {
		if (*from == quote)
			quote = '\0';
		else if (!quote && (*from == '"' || *from == '\''))
			quote = *from;
		else
			*to++ = *from;
	}
	*at = quote ? NULL : from + (*from != '\0');
	*to = '\0';
	return quote ? NULL : word;
}

static bool split(struct check_case *added, struct error *error)
{
	ARRAY(char *) words = { 0 };
	char *at = added->line;

	do
		ARRAY_PUSH(&words, cut_word(&at));
	while (words.items[words.count - 1]);
	added->words = words.items;
	return at || FAIL(error, "a quotation is not closed");
}

static bool parse(struct check_case *added, const char *list, struct error *error)
{
	static char command[] = "check";
	struct options *options = added->options = alloc_zeroed(1, sizeof(*options));
	const char *name = added->name = alloc_string(added->words[0]);

	if (strchr(".-", *name) || strchr(name, '/'))
		return FAIL(error, "the name \"%s\" must not hold a / or start with . or -", name);
	if (!added->words[1] || added->words[1][0] == '-')
		return FAIL(error, "a line is NAME FILE [FLAG]..., and this one has no FILE");
	added->words[0] = command;
	if (!options_parse(added->words, options, error) || !options_load(options, error))
		return false;
	if (options->check.sets_run)
		return FAIL(error, "a case takes only --size and the look and view flags");
	added->path =
		alloc_format("%.*s%s", options->file[0] == '/' ? 0 : (int)(basename(list) - list),
			     list, options->file);
	return true;
}

static bool add_line(struct suite *suite, const char *list, const char *line, struct error *error)
{
	struct check_case *added = ARRAY_EXTEND(&suite->cases, 1);

	*added = (struct check_case){ .line = alloc_string(line) };
	return split(added, error) && parse(added, list, error);
}

bool suite_read_list(struct suite *suite, const char *path, struct error *error)
{
	FILE *file = fopen(path, "re");
	char *line = NULL;
	size_t room = 0, number = 0;
	bool fine = file || FAIL(error, "%s: %s", path, strerror(errno));

	for (ssize_t length; fine && (length = getline(&line, &room, file)) >= 0;) {
		const char *text = line;

		if (number++ == 0 && strncmp(text, BYTE_ORDER_MARK, 3) == 0)
			text += 3;
		text += strspn(text, BLANKS);
		if (strlen(line) != (size_t)length || strcspn(text, "\r") + 2 < strlen(text))
			fine = FAIL(error, "a list is UTF-8 text, whose lines end in LF or CR LF");
		else if (*text && *text != '#')
			fine = add_line(suite, path, text, error);
		if (!fine)
			error_prefix(error, "%s:%zu:1: ", path, number);
	}
	fine = fine && (!ferror(file) || FAIL(error, "%s: %s", path, strerror(errno)));
	free(line);
	if (file)
		fclose(file);
	return fine;
}
