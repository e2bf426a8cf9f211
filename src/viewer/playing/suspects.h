/*
 * Remembers across restarts which models the process was busy with when it died. One death may be
 * an accident; after a few in a row, the model is refused until one of its files changes.
 * Until it is opened, all of this does nothing. Safe from any thread.
 */
#pragma once

#include "base/error.h"
#include "show/stamps.h"

enum ordeal {
	ORDEAL_LOAD,
	ORDEAL_SHOW,
	ORDEAL_PAINT, /* Of a backdrop's image, or of a model's captions. */
	ORDEAL_COUNT,
};

/* The folder has to outlast the process, and is best emptied by a reboot. */
void suspects_open(const char *folder);
/* On a clean exit: what is under way is not held against its model. */
void suspects_close(void);

/* False if the model is refused. Its stamps then have the files that may be changed to end that. */
bool suspects_admit(const char *model, struct stamps *stamps, struct error *error);
/* The same for the painting of what those files hold. With none, it is admitted. */
bool suspects_admit_paint(struct stamps *stamps, struct error *error);
/*
 * The first stamp is the model's. With none, nothing is noted. A load and a painting wait for
 * each other if either is in doubt.
 */
void suspects_begin(enum ordeal ordeal, const struct stamps *stamps);
/* Another file that the model needs, just before it is read. */
void suspects_add_file(const struct stamp *stamp);
void suspects_end(enum ordeal ordeal);

/*
 * Whether the last run died with the model that is now on show. The next one is then not to be
 * loaded before it is needed, so that another death has only one suspect.
 */
bool suspects_doubt_shown(void);
/* Once a model has been on show for that long, a death is no longer its fault. True just then. */
bool suspects_acquit_shown(uint64_t limit_us);
/* If a load or a painting has gone on for that long, it logs that and has it refused from now on.
 */
bool suspects_give_up_work(uint64_t limit_us);
