#include "show/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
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
	if (is_read)
		split_label(slide, text);
	return is_read;
}

static const char *name_in(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

static const char *extension_in(const char *path)
{
	const char *dot = strrchr(name_in(path), '.');

	return dot ? dot : path + strlen(path);
}

bool folder_find_label(struct slide *slide, struct stamps *stamps)
{
	static const char *const extensions[] = { ".txt", ".TXT" };
	const char *model = slide->model;
	const int stems[] = { (int)(extension_in(model) - model), (int)strlen(model) };
	bool found = false;

	for (size_t i = 0; i < ARRAY_LENGTH(stems) * ARRAY_LENGTH(extensions) && !found; i++) {
		char *path = alloc_format("%.*s%s", stems[i / ARRAY_LENGTH(extensions)], model,
					  extensions[i % ARRAY_LENGTH(extensions)]);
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

/* "03_bronze_horse.stl" gives "bronze horse". A longer number is more likely a year. */
static char *title_from_name(const char *path)
{
	const char *name = name_in(path), *end = extension_in(path);
	size_t digits = strspn(name, "0123456789"), gap = strspn(name + digits, "-_ ");

	if (digits <= 2 && gap > 0 && isalpha((unsigned char)name[digits + gap]))
		name += digits + gap;

	char *title = trimmed(name, (size_t)(end - name));

	for (char *at = title; at && (at = strchr(at, '_'));)
		*at = ' ';
	return title;
}

void folder_add_file(struct programme *programme, const char *path, struct stamps *stamps)
{
	struct slide slide;

	slide_init(&slide);
	slide.model = alloc_string(path);
	if (!folder_find_label(&slide, stamps))
		slide.title = title_from_name(path);
	ARRAY_PUSH(&programme->slides, slide);
}

/* As a file manager sorts: numbers by their value, and letters whatever their case. */
static int compare_names(const struct dirent **a, const struct dirent **b)
{
	const char *names[] = { (*a)->d_name, (*b)->d_name };
	char lower[2][NAME_MAX + 1] = { "" };

	for (size_t side = 0; side < 2; side++) {
		for (size_t i = 0; i < NAME_MAX && names[side][i]; i++)
			lower[side][i] = (char)tolower((unsigned char)names[side][i]);
	}

	int order = strverscmp(lower[0], lower[1]);

	return order != 0 ? order : strcmp(names[0], names[1]);
}

bool folder_add_all(struct programme *programme, const char *path,
		    bool (*is_model)(const char *name), struct stamps *stamps, struct error *error)
{
	struct dirent **entries;

	stamps_add(stamps, path);

	int count = scandir(path, &entries, NULL, compare_names);

	if (count < 0)
		return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
	for (int i = 0; i < count; i++) {
		const char *name = entries[i]->d_name;

		if (name[0] != '.' && is_model(name) && strcmp(name, FOLDER_SCRIPT) != 0) {
			char *file = folder_join(path, name);

			folder_add_file(programme, file, stamps);
			free(file);
		}
		free(entries[i]);
	}
	free(entries);
	return true;
}

char *folder_join(const char *folder, const char *name)
{
	return alloc_format("%s%s%s", folder, *name_in(folder) ? "/" : "", name);
}
