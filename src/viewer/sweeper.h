/* Frees acts and costumes once the stage has let them go, on a thread, for that can take long. */
#pragma once

#include "base/job.h"
#include "viewer/stage.h"

struct litter {
	struct act *act;
	struct costume *costume;
};

/* Set the job's eventfd, and leave the rest zero. */
struct sweeper {
	struct job job;
	ARRAY(struct litter) waiting, taken;
};

/* One of the two; or neither, which is ignored. */
void sweeper_add(struct sweeper *sweeper, struct litter litter);
void sweeper_tend(struct sweeper *sweeper, struct stage *stage);
/* Once its job has ended and the stage is gone. */
void sweeper_finish(struct sweeper *sweeper);
