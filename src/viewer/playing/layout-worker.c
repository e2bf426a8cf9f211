#include "viewer/playing/layout-worker.h"

static void fit(void *context)
{
	struct layout_worker *layout_worker = context;

	slide_layout_paint(layout_worker->layout, &layout_worker->legend, layout_worker->key);
}

static struct stamps sources_of(const struct loaded_slide *loaded, const struct slide_list *list)
{
	struct stamps sources = stamps_copy(&loaded->stamps);

	ARRAY_FOR_EACH (stamp, &list->stamps.all)
		ARRAY_PUSH(&sources.all, (struct stamp){ alloc_string(stamp->path), stamp->state });
	return sources;
}

bool layout_worker_request(struct layout_worker *layout_worker, struct loaded_slide *loaded,
			   const struct programme *programme, const struct slide *slide,
			   struct chrome_key key)
{
	if (loaded->layout && loaded->layout->edition == layout_worker->edition &&
	    chrome_has_key(loaded->layout->chrome, key))
		return true;
	if (layout_worker->job.is_running)
		return false;
	layout_worker->loaded = loaded;
	layout_worker->key = key;
	layout_worker->legend = loaded->exhibit.legend;
	layout_worker->layout = slide_layout_create(programme, slide, layout_worker->options);
	layout_worker->layout->edition = layout_worker->edition;
	layout_worker->layout->sources = sources_of(loaded, layout_worker->list);
	job_start(&layout_worker->job, fit, layout_worker, false);
	return false;
}

/* Once for each version of the first file. */
static void report_flaw(struct layout_worker *layout_worker, const struct slide_layout *layout)
{
	const struct stamp *stamp = layout->stamps.all.items;
	uint64_t key = hash_mix(hash_bytes(stamp->path, strlen(stamp->path)), stamp->state);

	if (!map_get(&layout_worker->complaints, key))
		error_report(&layout->flaw);
	map_put(&layout_worker->complaints, key, layout_worker);
}

/* A layout whose image is broken or half written does not replace a good one. */
void layout_worker_tend(struct layout_worker *layout_worker)
{
	if (!job_collect(&layout_worker->job))
		return;

	struct loaded_slide *loaded = layout_worker->loaded;
	struct slide_layout *fresh = layout_worker->layout, *old = loaded ? loaded->layout : NULL;
	bool is_trusted = slide_list_trusts(layout_worker->list, &fresh->stamps);

	layout_worker->layout = NULL;
	fresh->stamps.are_doubtful = !is_trusted;
	if (fresh->is_flawed && is_trusted)
		report_flaw(layout_worker, fresh);
	if (old && !old->is_flawed && (fresh->is_flawed || !is_trusted) &&
	    chrome_has_key(old->chrome, fresh->chrome->key)) {
		stamps_finish(&old->stamps);
		old->stamps = stamps_copy(&fresh->stamps);
		old->edition = fresh->edition;
	} else if (loaded) {
		loaded->layout = fresh;
		fresh = old;
	}
	disposer_add(layout_worker->disposer, (struct garbage){ .layout = fresh });
}

void layout_worker_forget(struct layout_worker *layout_worker, const struct loaded_slide *loaded)
{
	if (layout_worker->loaded == loaded)
		layout_worker->loaded = NULL;
}

void layout_worker_finish(struct layout_worker *layout_worker)
{
	slide_layout_destroy(layout_worker->layout);
	map_finish(&layout_worker->complaints, NULL);
}
