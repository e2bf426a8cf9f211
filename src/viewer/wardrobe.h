/* Fits acts with costumes in the background, one at a time. Main thread only. */
#pragma once

#include "base/map.h"
#include "viewer/repertoire.h"
#include "viewer/sweeper.h"

/* Set the first three and the job's eventfd, and leave the rest zero. */
struct wardrobe {
	const struct options *options;
	struct repertoire *repertoire;
	struct sweeper *sweeper;
	uint64_t edition; /* Raise it to put every costume out of date. */

	struct job job;
	struct act *act; /* NULL if that has been dropped meanwhile. The job never touches it. */
	struct costume *costume;
	struct legend legend;
	struct chrome_key key;
	struct map complaints;
};

/* Whether the act has the right costume. If not, work on one starts if it can; so ask again. */
bool wardrobe_dress(struct wardrobe *wardrobe, struct act *act, const struct programme *programme,
		    const struct slide *slide, struct chrome_key key);
/* Gives a costume that is done to its act. */
void wardrobe_tend(struct wardrobe *wardrobe);
/* Before an act is dropped. */
void wardrobe_forget(struct wardrobe *wardrobe, const struct act *act);
/* Once its job has ended. */
void wardrobe_finish(struct wardrobe *wardrobe);
