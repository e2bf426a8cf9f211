/*
 * A PHIGS workstation, and the list of those that are open. All of it needs the lock held.
 * state.h declares what the rest of the library must tell the workstations.
 */
#pragma once

#include "base/array.h"
#include "phigs/state.h"
#include "ws/workstation.h"

/* What a pipe drew is posted at this priority, above any that a program can give. */
#define PIPE_PRIORITY 2

/* Every type is of category OUTIN. */
struct station_type {
	Pint number;
	bool headless;
	bool starts_indexed;
	const struct station *station; /* NULL in a generic type. */
};

/* The settings of which a program can ask both what it requested and what is shown. */
struct viewing {
	Pview_rep3 views[VIEW_COUNT];
	Plimit3 window, viewport;
	Pint hlhsr_mode;
};

/* Which of those have been requested and wait for an update. */
struct pending {
	bool views[VIEW_COUNT], transformation, hlhsr_mode;
};

struct station {
	Pint id;
	struct station_type type; /* Its specific type, which lasts while it is open. */
	const void *connection; /* As the program gave it, in C or in FORTRAN. It means nothing. */
	Pint connection_number;
	struct workstation *core; /* It shares the store and the lock of PHIGS. */
	struct tables *tables;	  /* The core's own, which hold the requested settings. */
	Pint_size size; /* Device coordinates are pixels from the lower left; z runs from 0 to 1. */
	char *picture_path; /* Where its last picture goes, or NULL. */

	struct viewing requested, current;
	struct pending pending;
	Pint view_order[VIEW_COUNT]; /* For input: the highest priority first. */
	struct representations *representations;
	Pint color_model;

	ARRAY(int64_t) pipes; /* What each drew: a structure, posted above the program's own. */
	Pdefer_mode deferral;
	Pmod_mode modification;
	/* Since the last update, and as that left things. */
	bool has_changed, was_empty;
	uint64_t updated_revision;

	struct devices *devices;
};

/* NULL if it is not open. */
struct station *station_find(Pint id);
/* The open workstations, oldest first; NULL past the last. */
struct station *station_at(size_t position);
/* These return 0, or the error for a bad workstation (3, 54) or a bad type (2, 52). */
Pint station_lookup(Pint id, struct station **station);
Pint station_type_lookup(Pint number, const struct station_type **type);
/* Error 51 for a display that has never been open. */
Pint station_type_size(const struct station_type *type, Pint_size *size);

/* A public call on a workstation. `work` is evaluated only if that is open, and sees `station`. */
#define STATION_CALL(function, id, work)                           \
	do {                                                       \
		struct station *station = NULL;                    \
		phigs_enter(NEEDS_NOTHING);                        \
		Pint refusal = station_lookup(id, &station);       \
		phigs_leave(function, refusal ? refusal : (work)); \
	} while (0)

#define STATION_INQUIRY(indicator, id, work)                         \
	do {                                                         \
		struct station *station = NULL;                      \
		phigs_enter(NEEDS_NOTHING);                          \
		Pint refusal = station_lookup(id, &station);         \
		phigs_answer(indicator, refusal ? refusal : (work)); \
	} while (0)

/* The same for a workstation type, which `work` sees as `type`. */
#define TYPE_INQUIRY(indicator, number, work)                        \
	do {                                                         \
		const struct station_type *type = NULL;              \
		phigs_enter(NEEDS_NOTHING);                          \
		Pint refusal = station_type_lookup(number, &type);   \
		phigs_answer(indicator, refusal ? refusal : (work)); \
	} while (0)

/* The workstation transformation: from normalized projection coordinates to device ones. */
struct mat4 viewing_to_device(const struct viewing *viewing);
void station_init_viewing(struct station *station);
/* These give requested settings to the core. The transformation takes every view with it. */
void station_publish_view(const struct station *station, Pint index);
void station_publish_transformation(const struct station *station);

/* After a change to its tables or postings. */
void station_note_change(struct station *station);
/* The same after a change to `requested`, which `pending` stands for. */
void station_note_request(struct station *station, bool *pending);
/* Closes its pipe, if that is open, and erases what its pipes drew. */
void station_drop_pipes(struct station *station);

/* These wait for the display thread, and so let go of the lock meanwhile. They return errors. */
Pint station_update(struct station *station);
/* What the workstation shows now. The caller frees the pixels. */
Pint station_read(struct station *station, struct image *picture);
Pint station_save(struct station *station, const char *path);
/* Around such a wait. No workstation opens or closes between the two. */
void stations_step_out(void);
void stations_step_in(void);
/* Without the lock, after something else may have started the graphics driver. */
void stations_note_other_drawing(void);
