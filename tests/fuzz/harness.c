#include "fuzz/harness.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "import/import.h"
#include "scene/traverse.h"

static char folder[] = "/tmp/vitrine-fuzz-XXXXXX";

void fuzz_require(bool holds, const char *promise)
{
	if (holds)
		return;
	fprintf(stderr, "not so: %s\n", promise);
	abort();
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status, (void)type, (void)place;
	return remove(path);
}

static void remove_folder(void)
{
	nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_save(const char *name, const void *data, size_t size)
{
	static char path[PATH_MAX];

	if (!path[0])
		fuzz_require(mkdtemp(folder) && atexit(remove_folder) == 0, "there is a folder");
	snprintf(path, sizeof(path), "%s/%s", folder, name);
	/* Some file systems flush a file that is overwritten, which is slow. */
	unlink(path);

	FILE *file = fopen(path, "wbe");

	fuzz_require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
		     "the input is saved");
	return path;
}

static void check_mesh(void *context, const struct traversed_mesh *found)
{
	const struct mesh *mesh = found->mesh;

	(void)context;
	for (size_t i = 0; i < (size_t)mesh->primitive_count * mesh->kind; i++)
		fuzz_require(mesh_index(mesh, i) < mesh->vertex_count, "indices name vertices");
	for (size_t i = 0; i < mesh->vertex_count; i++) {
		double length = mesh->normals ? vec3_length(vec3_widen(mesh->normals[i])) : 0;

		fuzz_require(isfinite(vec3_length(vec3_widen(mesh->positions[i]))),
			     "positions are finite");
		fuzz_require(length == 0 || fabs(length - 1) < 1e-3, "normals are unit or zero");
	}
}

static void ignore_point(void *context, struct vec3 point)
{
	(void)context;
	(void)point;
}

static void play_clips(struct model *model)
{
	for (int clip = 0; clip < MIN(animation_clip_count(model->animation), 3); clip++) {
		animation_sweep(model->animation, model->store, clip, ignore_point, NULL);
		model_pose(model, model->store, clip,
			   0.6 * animation_clip_duration(model->animation, clip));
	}
}

void fuzz_import(const char *path)
{
	struct model model;
	struct error error = { 0 };

	if (!import_file(path, &(struct import_options){ 0 }, &model, &error)) {
		fuzz_require(strstr(error.message, folder), "the message names the file");
		return;
	}
	play_clips(&model);
	fuzz_require(traverse_by_default(&(struct network){ model.store, &model.root, 1 },
					 check_mesh, NULL, &error),
		     "what was imported can be traversed");
	model_finish_extras(&model);
	store_destroy(model.store);
}
