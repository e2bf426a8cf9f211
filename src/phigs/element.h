/*
 * PHIGS elements as records. A record's data is two 32-bit counts, then that many integers, that
 * many reals, and characters to its end. Its type is a row of the element table.
 */
#pragma once

#include "base/array.h"
#include "css/element.h"
#include "phigs.h"

/* The most integers, the most reals and the most characters in one element. */
#define ELEMENT_MAX_VALUES (1 << 27)

/* A view of an element's values. The characters are not terminated. */
struct fields {
	const Pint *ints;
	const Pfloat *reals;
	const char *chars;
	size_t int_count, real_count, char_count;
};

/* An element being put together. After the first error, additions do nothing. */
struct draft {
	Pelem_type type;
	Pint error;
	ARRAY(Pint) ints;
	ARRAY(Pfloat) reals;
	ARRAY(char) chars;
};

/* What FORTRAN's inquiries make of an element's characters. */
enum element_chars {
	CHARS_NONE,
	CHARS_STRING, /* One string, even if it is empty. */
	CHARS_LINES,  /* A data record: strings of 80. */
};

/* A row of the element table. */
struct element_kind {
	struct record_type record;
	Pelem_type type;
	Pint function; /* That makes it, for the error handler. */
	enum element_chars chars;
	size_t dimensions; /* 2 or 3, where it holds points or a matrix. */
	/*
	 * The error, if these values cannot be such an element. They may come from a damaged
	 * archive: whatever passes must be safe to expand and unpack. Reals are known to be finite.
	 */
	Pint (*check)(const struct element_kind *kind, const struct fields *fields);
	/* For the C inquiry. *data is zeroed, and lists go in the store: see answer.h. */
	void (*unpack)(const struct element_kind *kind, const struct fields *fields, Pstore store,
		       Pelem_data *data);
	/* Adds what FORTRAN's inquiry gives to an empty draft. NULL if that is just the fields. */
	void (*for_fortran)(const struct element_kind *kind, const struct fields *fields,
			    struct draft *draft);
	const void *details; /* For the functions above, where several rows share them. */
	/* Optional: the row that serves for these values, if that is not always this one. */
	const struct element_kind *(*variant)(const struct element_kind *kind,
					      const struct fields *fields);
};

/* NULL for a number that is no record's type, PELEM_EXEC_STRUCT among them. */
const struct element_kind *element_kind(Pelem_type type);
/* NULL if the element is not a record. */
const struct element_kind *element_kind_of(const struct element *element);
/* For any element of the store. One that PHIGS has no word for, such as a mesh, is a GSE. */
Pelem_type element_phigs_type(const struct element *element);

/* Nothing but PHIGS makes records. */
static inline const struct element_kind *record_kind(const struct record *record)
{
	return (const struct element_kind *)record->type;
}

static inline struct fields record_fields(const struct record *record)
{
	const uint32_t *counts = record->data;
	const Pint *ints = (const Pint *)(counts + 2);
	const Pfloat *reals = (const Pfloat *)(ints + counts[0]);
	const char *chars = (const char *)(reals + counts[1]);

	return (struct fields){ ints,	   reals,
				chars,	   counts[0],
				counts[1], record->size - (size_t)(chars - (const char *)counts) };
}

/*
 * A public call that makes an element is element_begin(), additions, and element_end(). The first
 * takes the lock and checks the state; the last checks the element, puts it, unlocks and reports.
 */
struct draft *element_begin(Pelem_type type);
void element_end(struct draft *draft);

/* Keeps the first error, and ignores 0. Returns whether the draft is still good. */
static inline bool draft_fail(struct draft *draft, Pint error)
{
	if (!draft->error)
		draft->error = error;
	return !draft->error;
}

/* False, and the draft fails, if the pointer is null; false too if it had already failed. */
#define DRAFT_HAS(draft, pointer) (draft_fail(draft, (pointer) ? 0 : PE_NULL_POINTER) && (pointer))

/* A negative or excessive count, or a null pointer with a positive one, is an error. */
void draft_ints(struct draft *draft, const void *ints, int64_t count);
void draft_reals(struct draft *draft, const void *reals, int64_t count);
void draft_chars(struct draft *draft, const void *chars, int64_t count);
void draft_int(struct draft *draft, Pint value);
void draft_real(struct draft *draft, Pfloat value);
/* Room for the caller to fill, until the next addition. NULL if the draft has failed. */
Pfloat *draft_more_reals(struct draft *draft, int64_t count);
struct fields draft_fields(const struct draft *draft);
void draft_finish(struct draft *draft);

/*
 * With the lock held. Checks the values, from an archive say, and makes an element of them, which
 * lasts until the next is made. PELEM_EXEC_STRUCT takes one integer.
 */
Pint element_make(Pelem_type type, const struct fields *fields, struct element *element);
/*
 * With the lock held and NEEDS_DESTINATION met. Sends any element down the pipe, or else inserts
 * it or replaces with it, as the edit mode says, and moves the element pointer.
 */
Pint element_put(const struct element *element);
/* Releases what the functions above keep between calls. */
void elements_finish(void);

/* For qsort(). */
static inline int compare_ints(const void *a, const void *b)
{
	return (*(const Pint *)a > *(const Pint *)b) - (*(const Pint *)a < *(const Pint *)b);
}
