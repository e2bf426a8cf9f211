/* One run of `vitrine check`. */
#pragma once

#include "check/trial.h"
#include "viewer/check/suite.h"

struct rig {
	const struct options *options;
	struct suite suite;
	struct darkroom *darkroom;
	struct report report;
	FILE *terminal;
};

/* Each adds a result for every case. They fail only for what is no one case's fault. */
bool rig_compare(struct rig *rig, struct error *error);
bool rig_soak(struct rig *rig, struct error *error);
/* From now on, one signal ends a soak with its reports. A second ends the process. */
void rig_catch_signals(void);

/* How a case ended. */
struct finding {
	enum verdict verdict;
	struct error reason;
	struct image expected; /* May have no pixels. */
	struct comparison comparison;
	double seconds;
};

/* Whether the trial was steady, and drew the case's golden image or what the ray caster does. */
bool rig_judge(const struct rig *rig, const struct check_case *check_case,
	       const struct trial *trial, struct finding *finding);
/* Reports it, and frees the pictures of the finding and the trial. */
void rig_conclude(struct rig *rig, const char *name, struct trial *trial, struct finding *finding);
