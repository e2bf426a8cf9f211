#include "show/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/log.h"

/* Each takes one of the user's inotify watches, of which there may be only 8192. */
#define MAX_FOLDERS 4000

struct find {
	char *path;
	size_t name_end; /* See label_provide(). */
};

struct search {
	bool (*is_model)(const char *name);
	struct stamps *stamps;
	struct map entered; /* By device and inode, since links can lead round in a circle. */
	bool is_cut_short;
	ARRAY(struct find) finds;
};

static void add_slide(struct programme *programme, struct find find, struct stamps *stamps)
{
	struct slide slide;

	slide_init(&slide);
	slide.model = find.path;
	label_provide(&slide, find.name_end, stamps);
	ARRAY_PUSH(&programme->slides, slide);
}

static struct find find_of(const char *path)
{
	return (struct find){ alloc_string(path), label_stem_length(path) };
}

void folder_add_file(struct programme *programme, const char *path, struct stamps *stamps)
{
	add_slide(programme, find_of(path), stamps);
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

/* Lower is better: first the formats that keep the most of a model's look. */
static size_t rank_of(const char *path)
{
	static const char *const best[] = { ".lymb", ".glb", ".gltf", ".obj",
					    ".fbx",  ".dae", ".3mf",  ".ply" };
	size_t rank = 0;

	while (rank < ARRAY_LENGTH(best) &&
	       strcasecmp(path + label_stem_length(path), best[rank]) != 0)
		rank++;
	return rank;
}

/* A download often has one model in several formats. `stems` leads to the folder's finds. */
static void add_best_format(struct search *search, struct map *stems, const char *path)
{
	uint64_t key = hash_bytes(path, label_stem_length(path));
	size_t twin = map_get_index(stems, key);

	if (twin == SIZE_MAX) {
		map_put_index(stems, key, search->finds.count);
		ARRAY_PUSH(&search->finds, find_of(path));
	} else if (rank_of(path) < rank_of(search->finds.items[twin].path)) {
		free(search->finds.items[twin].path);
		search->finds.items[twin] = find_of(path);
	}
}

/* By their owner, or by a system: __MACOSX, $RECYCLE.BIN and a file server's @eaDir. */
static bool is_set_aside(const char *name)
{
	return strchr("_$@", *name) || strcmp(name, "lost+found") == 0 ||
	       strcmp(name, "System Volume Information") == 0;
}

static bool may_enter(struct search *search, const char *path, const struct stat *status)
{
	uint64_t key = hash_mix(hash_mix(1, status->st_dev), status->st_ino);

	if (map_get(&search->entered, key) || search->is_cut_short)
		return false;
	map_put(&search->entered, key, search);
	search->is_cut_short = search->entered.count > MAX_FOLDERS;
	if (search->is_cut_short)
		log_message("%s: this and later folders are left out, since a show has at most %d",
			    path, MAX_FOLDERS);
	return !search->is_cut_short;
}

static bool search_folder(struct search *search, const char *path, bool is_top,
			  struct error *error);

/* A model that has a folder to itself goes by the folder's name, for its own is often "scene". */
static void search_subfolder(struct search *search, const char *path)
{
	size_t first = search->finds.count;
	struct error error;

	if (!search_folder(search, path, false, &error))
		error_report(&error);
	if (search->finds.count == first + 1)
		search->finds.items[first].name_end =
			search->is_model(path) ? label_stem_length(path) : strlen(path);
}

/* With no `stems`, every format of a model counts. */
static void search_entry(struct search *search, struct map *stems, const char *folder,
			 const char *name)
{
	char *path = folder_join(folder, name);
	struct stat status;
	bool exists = stat(path, &status) == 0;

	if (exists && S_ISDIR(status.st_mode)) {
		if (!is_set_aside(name) && may_enter(search, path, &status))
			search_subfolder(search, path);
	} else if (search->is_model(name) && stems) {
		add_best_format(search, stems, path);
	} else if (search->is_model(name)) {
		ARRAY_PUSH(&search->finds, find_of(path));
	} else if (!exists) {
		/* It may be a link to a folder that is yet to be mounted. */
		stamps_add(search->stamps, path);
	}
	free(path);
}

static bool search_folder(struct search *search, const char *path, bool is_top, struct error *error)
{
	struct dirent **entries;
	struct map stems = { 0 };

	stamps_add(search->stamps, path);

	int count = scandir(path, &entries, NULL, compare_names);

	if (count < 0)
		return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
	for (int i = 0; i < count; i++) {
		const char *name = entries[i]->d_name;

		if (name[0] != '.' && strcmp(name, FOLDER_SCRIPT) != 0)
			search_entry(search, is_top ? NULL : &stems, path, name);
		free(entries[i]);
	}
	free(entries);
	map_finish(&stems, NULL);
	return true;
}

bool folder_add_all(struct programme *programme, const char *path,
		    bool (*is_model)(const char *name), struct stamps *stamps, struct error *error)
{
	struct search search = { is_model, .stamps = stamps };
	struct stat status;

	if (stat(path, &status) == 0)
		may_enter(&search, path, &status);

	bool is_read = search_folder(&search, path, true, error);

	ARRAY_FOR_EACH (find, &search.finds)
		add_slide(programme, *find, stamps);
	ARRAY_FINISH(&search.finds);
	map_finish(&search.entered, NULL);
	return is_read;
}

char *folder_join(const char *folder, const char *name)
{
	const char *slash = strrchr(folder, '/');

	return alloc_format("%s%s%s", folder, *(slash ? slash + 1 : folder) ? "/" : "", name);
}
