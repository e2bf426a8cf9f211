/* What the inquiries of paths share with those of archives. Needs the lock. */
#pragma once

#include "phigs/search/paths.h"

/* FORTRAN asks for path N, counting from 1, or with 0 for just how many there are. */
struct path_answer {
	Pint room, n;
	Pint *count, *length;
	Pelem_ref *steps;
};

Pint answer_paths(const struct store *store, struct path_request request, Pstore memory,
		  Pelem_ref_list_list **paths);
Pint answer_one_path(const struct store *store, struct path_request request,
		     struct path_answer answer);

/* The last answer is kept. Call this before destroying a store. */
void paths_forget(void);
