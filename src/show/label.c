#include "show/label.h"

#include <ctype.h>
#include <unistd.h>

#include "base/clean.h"
#include "base/log.h"
#include "import/source.h"
#include "overlay/lettering.h"

/* NULL if it is all white space. */
static char *trimmed(const char *text, size_t length)
{
	for (; length > 0 && isspace((unsigned char)*text); length--)
		text++;
	while (length > 0 && isspace((unsigned char)text[length - 1]))
		length--;
	return length > 0 ? alloc_format("%.*s", (int)length, text) : NULL;
}

static void split_label(struct slide *slide, const char *text)
{
	if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		text += strlen(BYTE_ORDER_MARK);
	text += strspn(text, " \t\r\n");

	size_t length = strcspn(text, "\r\n");

	slide->title = trimmed(text, length);
	slide->caption = trimmed(text + length, strlen(text + length));
}

static bool read_label(struct slide *slide, const char *path, struct error *error)
{
	char text[LETTERING_MAX_TEXT + 1] = "";
	struct source source;

	if (!source_open(&source, path, error))
		return false;

	size_t size = (size_t)MIN(source.size, LETTERING_MAX_TEXT);
	bool is_read = source_read(&source, 0, text, size, error);

	source_close(&source);
	if (is_read && strlen(text) < size)
		return FAIL(error, "%s: not UTF-8 text; save it as that", path);
	if (!is_read)
		return false;

	char *clean = clean_text(text, true);

	/* A longer one may have been cut within a character. */
	if (size < LETTERING_MAX_TEXT && strcmp(clean, text) != 0)
		log_message("%s: some letters are not UTF-8, and cannot be shown; save it as that",
			    path);
	free(clean);
	split_label(slide, text);
	return true;
}

/* Looks for the first `length` bytes of the model's path, with .txt after them. */
static bool find_at(struct slide *slide, size_t length, struct stamps *stamps)
{
	static const char *const extensions[] = { ".txt", ".TXT" };
	bool found = false;

	for (size_t i = 0; i < ARRAY_LENGTH(extensions) && !found; i++) {
		char *path = alloc_format("%.*s%s", (int)length, slide->model, extensions[i]);
		struct error error;

		stamps_add(stamps, path);
		if (access(path, F_OK) == 0) {
			found = read_label(slide, path, &error);
			if (!found)
				error_report(&error);
		}
		free(path);
	}
	return found;
}

size_t label_stem_length(const char *path)
{
	const char *dot = strrchr(path, '.');

	return dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
}

bool label_find(struct slide *slide, struct stamps *stamps)
{
	return find_at(slide, label_stem_length(slide->model), stamps) ||
	       find_at(slide, strlen(slide->model), stamps);
}

/* "03_bronze_horse" gives "bronze horse". A longer number is more likely a year. */
static char *title_from_name(const char *path, size_t length)
{
	const char *slash = memrchr(path, '/', length), *name = slash ? slash + 1 : path;
	size_t digits = strspn(name, "0123456789"), gap = strspn(name + digits, "-_ ");

	if (digits <= 2 && gap > 0 && isalpha((unsigned char)name[digits + gap]))
		name += digits + gap;

	char *title = trimmed(name, (size_t)(path + length - name));

	for (char *at = title; at && (at = strchr(at, '_'));)
		*at = ' ';
	return title;
}

/* From the innermost folder outward. */
static bool find_beside_folders(struct slide *slide, size_t name_end, struct stamps *stamps)
{
	for (size_t end = strlen(slide->model); end > name_end; end--) {
		if (slide->model[end] == '/' && find_at(slide, end, stamps))
			return true;
	}
	return strchr(slide->model + name_end, '/') && find_at(slide, name_end, stamps);
}

void label_provide(struct slide *slide, size_t name_end, struct stamps *stamps)
{
	if (!label_find(slide, stamps) && !find_beside_folders(slide, name_end, stamps))
		slide->title = title_from_name(slide->model, name_end);
}
