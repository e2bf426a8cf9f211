/*
 * The ids of an archive's structures, in order. FORTRAN comes back for each member, and may edit
 * either store in between, so the last lists are kept and follow those edits. Needs the lock.
 */
#pragma once

#include "phigs/answer.h"
#include "phigs/archive/contents.h"

/* Which of the archive's structures are wanted. It is compared as bytes. */
struct listing_query {
	Pint conflicting; /* Only those that the central store has too. */
	Pint in_network, root;
	Pstruct_net_source source;
};

Pint listing_answer(const struct contents *contents, struct listing_query query,
		    struct list_window window, Pint_list *list);
/* After a structure has been archived, or deleted from an archive. */
void listing_note_writing(const struct contents *contents, int64_t id);
/* Call this before an archive closes. */
void listing_forget(void);
