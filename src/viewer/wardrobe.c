#include "viewer/wardrobe.h"

static void fit(void *context)
{
	struct wardrobe *wardrobe = context;

	costume_fit(wardrobe->costume, &wardrobe->legend, wardrobe->key);
}

bool wardrobe_dress(struct wardrobe *wardrobe, struct act *act, const struct programme *programme,
		    const struct slide *slide, struct chrome_key key)
{
	if (act->costume && act->costume->edition == wardrobe->edition &&
	    chrome_has_key(act->costume->chrome, key))
		return true;
	if (wardrobe->job.is_running)
		return false;
	wardrobe->act = act;
	wardrobe->key = key;
	wardrobe->legend = act->exhibit.legend;
	wardrobe->costume = costume_create(programme, slide, wardrobe->options);
	wardrobe->costume->edition = wardrobe->edition;
	job_start(&wardrobe->job, fit, wardrobe, false);
	return false;
}

/* Once for each version of the image. */
static void report_flaw(struct wardrobe *wardrobe, const struct costume *costume)
{
	const struct stamp *stamp = costume->stamps.all.items;
	uint64_t key = hash_mix(hash_bytes(stamp->path, strlen(stamp->path)), stamp->state);

	if (!map_get(&wardrobe->complaints, key))
		error_report(&costume->flaw);
	map_put(&wardrobe->complaints, key, wardrobe);
}

/* A costume whose image is broken or half written does not replace a good one. */
void wardrobe_tend(struct wardrobe *wardrobe)
{
	if (!job_collect(&wardrobe->job))
		return;

	struct act *act = wardrobe->act;
	struct costume *fresh = wardrobe->costume, *old = act ? act->costume : NULL;
	bool is_trusted = repertoire_trusts(wardrobe->repertoire, &fresh->stamps);

	wardrobe->costume = NULL;
	fresh->stamps.are_doubtful = !is_trusted;
	if (fresh->is_flawed && is_trusted)
		report_flaw(wardrobe, fresh);
	if (old && !old->is_flawed && (fresh->is_flawed || !is_trusted) &&
	    chrome_has_key(old->chrome, fresh->chrome->key)) {
		stamps_finish(&old->stamps);
		old->stamps = stamps_copy(&fresh->stamps);
		old->edition = fresh->edition;
	} else if (act) {
		act->costume = fresh;
		fresh = old;
	}
	sweeper_add(wardrobe->sweeper, (struct litter){ .costume = fresh });
}

void wardrobe_forget(struct wardrobe *wardrobe, const struct act *act)
{
	if (wardrobe->act == act)
		wardrobe->act = NULL;
}

void wardrobe_finish(struct wardrobe *wardrobe)
{
	costume_destroy(wardrobe->costume);
	map_finish(&wardrobe->complaints, NULL);
}
