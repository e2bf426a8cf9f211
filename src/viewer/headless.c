#include "viewer/headless.h"

#include <stdlib.h>

#include "base/png.h"

bool headless_init(struct headless *headless, const struct options *options, struct error *error)
{
	struct exhibit exhibit;

	headless->store = store_create();
	headless->workstation = workstation_open(&(struct workstation_options){
		.store = headless->store,
		.headless = true,
		.device = options->device,
		.width = options->size.width,
		.height = options->size.height,
		.samples = options->samples,
	});
	if (!exhibit_load(&exhibit, options, NULL, error))
		return false;
	camera_init(&headless->camera, &exhibit.camera, options->size.width, options->size.height);

	struct tables *tables = workstation_lock(headless->workstation);

	exhibit_set_tables(&exhibit, options, tables);
	exhibit_play(&exhibit, 0, &headless->camera, tables);
	exhibit_post(&exhibit, headless->workstation, headless->store);
	workstation_unlock(headless->workstation);
	exhibit_finish(&exhibit);
	return workstation_wait_ready(headless->workstation, error);
}

void headless_finish(struct headless *headless)
{
	workstation_close(headless->workstation);
	store_destroy(headless->store);
}

bool headless_draw(struct headless *headless, enum frame_quality quality, struct error *error)
{
	struct tables *tables = workstation_lock(headless->workstation);

	exhibit_set_view(tables, camera_view(&headless->camera));
	workstation_unlock(headless->workstation);
	return workstation_update(headless->workstation, quality, error);
}

bool headless_save(struct headless *headless, const char *path, struct error *error)
{
	struct image picture = { 0 };
	bool saved = workstation_read(headless->workstation, &picture, error) &&
		     png_write(&picture, path, error);

	free(picture.pixels);
	return saved;
}
