/*
 * The PHIGS state list, and how a public call enters and leaves it. A call's work is a function
 * that runs with the lock held and returns an error number, or 0. It must not make a public call.
 *
 *	void pclose_struct(void)
 *	{
 *		PHIGS_CALL(Pfn_close_struct, NEEDS_STRUCTURE, close_structure());
 *	}
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include "base/error.h"
#include "css/store.h"
#include "phigs.h"
#include "phigs/macros.h"

struct phigs_state {
	pthread_mutex_t lock; /* Guards the store and all here. The display threads share it. */
	struct store *store;  /* NULL while PHIGS is closed. */
	bool from_fortran;    /* Opened by POPPH: errors get FORTRAN's numbers. */

	struct structure *open_structure; /* NULL if there is none. */
	size_t element_pointer;		  /* Counts from 1; 0 is before the first element. */
	Pedit_mode edit_mode;
	Pconf_res archival_resolution, retrieval_resolution;
	Perr_mode error_mode;

	int open_workstations, open_archives; /* Kept by those who open and close them. */
	/* Set while a pipe is open. With the lock held, it takes a copy of each new element. */
	Pint (*pipe)(const struct element *element);
};

extern struct phigs_state phigs;

/* The state that a call requires, and the error without it. */
enum needs {
	NEEDS_NOTHING,
	NEEDS_CLOSED,	    /* 1 */
	NEEDS_OPEN,	    /* 2 */
	NEEDS_WORKSTATION,  /* 3 */
	NEEDS_ALL_CLOSED,   /* 4 */
	NEEDS_STRUCTURE,    /* 5 */
	NEEDS_NO_STRUCTURE, /* 6 */
	NEEDS_ARCHIVE,	    /* 7 */
	NEEDS_DESTINATION,  /* 5, unless a structure or a pipe is open. */
};

/* Takes the lock, whatever it returns. */
Pint phigs_enter(enum needs needs);
/* Calls stations_store_edited() if the store changed, unlocks, then reports any error. */
void phigs_leave(Pint function, Pint error);
/* The same, but the error goes to *indicator, and to the handler only if that is NULL. */
void phigs_answer(Pint *indicator, Pint error);

/* `work` is evaluated only in the right state. */
#define PHIGS_CALL(function, needs, work)                          \
	do {                                                       \
		Pint refusal = phigs_enter(needs);                 \
		phigs_leave(function, refusal ? refusal : (work)); \
	} while (0)

#define PHIGS_INQUIRY(indicator, needs, work)                        \
	do {                                                         \
		Pint refusal = phigs_enter(needs);                   \
		phigs_answer(indicator, refusal ? refusal : (work)); \
	} while (0)

/* For example: if (ANY_NULL(list, total)) return PE_NULL_POINTER; */
#define ANY_NULL(...) phigs_any_null(LIST_OF(const void *, __VA_ARGS__))

static inline bool phigs_any_null(const void *const *pointers, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (!pointers[i])
			return true;
	}
	return false;
}

/* The work of an inquiry that has one plain answer. */
#define GIVE(to, ...) ((to) ? (*(to) = (__VA_ARGS__), 0) : PE_NULL_POINTER)

/* The first that is not 0. All are evaluated, in no set order. */
#define FIRST_ERROR(...) phigs_first_error(LIST_OF(const Pint, __VA_ARGS__))

static inline Pint phigs_first_error(const Pint *errors, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (errors[i])
			return errors[i];
	}
	return 0;
}

/* The error, if a caller's list cannot be read. */
static inline Pint phigs_check_list(Pint count, const void *items)
{
	if (count < 0)
		return PE_LIST_LENGTH_LT_ZERO;
	return count > 0 && !items ? PE_NULL_POINTER : 0;
}

bool phigs_all_finite(const Pfloat *values, size_t count);

/* With the lock held: the cause of the error about to be returned, for its line in the log. */
PRINTF_LIKE(1, 2) void phigs_explain(const char *format, ...);
/* The same with a cause from elsewhere. Returns `error`. */
Pint phigs_failure(Pint error, const struct error *why);

/* Defined with the workstations. All are called with the lock held. */

/* Once at the end of each call that changed the store, so it must be cheap. */
void stations_store_edited(void);
/* Whether the structure is posted to any. */
bool stations_have_posted(Pint structure);
/* Before a structure is deleted. */
void stations_unpost(Pint structure);
/* Postings follow CHANGE STRUCTURE REFERENCES. */
void stations_change_postings(Pint from, Pint to);
/* For an emergency close: updates and closes each, and any pipe. It may drop the lock meanwhile. */
void stations_close_all(void);

/* Defined with the archives, and likewise called with the lock held. */

/* After a numbered structure has left the store. */
void archives_note_deletion(Pint structure);
/* For an emergency close. */
void archives_close_all(void);

/* What INQUIRE PHIGS FACILITIES promises. */
#define MAX_OPEN_WORKSTATIONS 16
#define MAX_OPEN_ARCHIVES 16
#define MAX_SEARCH_FILTERS 32
