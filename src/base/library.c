#include "base/library.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* That of the program, or of libvitrine.so if this code is in it. */
static bool find_own_folder(char folder[PATH_MAX])
{
	Dl_info info;
	struct link_map *object = NULL;

	if (!dladdr1(&lock, &info, (void **)&object, RTLD_DL_LINKMAP) ||
	    !realpath(object->l_name[0] ? object->l_name : "/proc/self/exe", folder))
		return false;
	*strrchr(folder, '/') = '\0';
	return true;
}

bool library_find_helper(const char *name, char path[PATH_MAX], struct error *error)
{
	/* From a checkout, from PREFIX/bin, from PREFIX/lib and from PREFIX/lib/TRIPLET. */
	static const char *const places[] = { "", "../lib/vitrine/", "vitrine/", "../vitrine/" };
	char folder[PATH_MAX];

	if (!find_own_folder(folder))
		return FAIL(error, "cannot find %s: the program's own folder is unknown", name);
	for (size_t i = 0; i < ARRAY_LENGTH(places); i++) {
		if (snprintf(path, PATH_MAX, "%s/%s%s", folder, places[i], name) < PATH_MAX &&
		    access(path, R_OK) == 0)
			return true;
	}
	error_set(error, "cannot find %s in %s or in lib/vitrine", name, folder);
	error_set_remedy(error, "build or install vitrine again");
	return false;
}

static bool refuse(const struct library *library, struct error *error)
{
	error_set(error, "cannot load %s: %s", library->file, dlerror());
	if (library->package)
		error_set_remedy(error, "install the package %s", library->package);
	return false;
}

static bool fill_table(const struct library *library, struct error *error)
{
	char path[PATH_MAX];

	if (!library->package && !library_find_helper(library->file, path, error))
		return false;

	void *handle = dlopen(library->package ? library->file : path, RTLD_LAZY | RTLD_LOCAL);

	if (!handle)
		return refuse(library, error);
	for (size_t i = 0; i < library->count; i++) {
		void *function = dlsym(handle, library->names[i]);

		if (!function) {
			refuse(library, error);
			dlclose(handle);
			return false;
		}
		memcpy((char *)library->table + i * sizeof(function), &function, sizeof(function));
	}
	return true;
}

bool library_load(struct library *library, struct error *error)
{
	pthread_mutex_lock(&lock);

	bool loaded = library->loaded || fill_table(library, error);

	library->loaded = loaded;
	pthread_mutex_unlock(&lock);
	return loaded;
}
