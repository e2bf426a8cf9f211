/* INCREMENTAL SPATIAL SEARCH, in both languages. */
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/search/spatial.h"
#include "phigs/state.h"
#include "phigs/station/filters.h"

struct request {
	const Ppoint3 *center;
	Pfloat distance;
	const Pelem_ref_list *start;
	Pclip_ind clip;
	Pint ceiling;
	const Pfilter_list *normal, *inverted;
};

/* FORTRAN's list of filters: for each kind of set, all the names, and where each set ends. */
struct packed_filters {
	Pint count;
	Pint *included_ends, *included, *excluded_ends, *excluded;
};

static struct spatial_search search;

void spatial_search_forget(void)
{
	spatial_search_finish(&search);
}

static Pint read_filters(const Pfilter_list *list, struct name_filter *filters, size_t *count)
{
	Pint error = phigs_check_list(list->num_filters, list->filters);

	if (list->num_filters > MAX_SEARCH_FILTERS)
		return PE_OFLOW_PHIGS;
	*count = (size_t)list->num_filters;
	for (size_t i = 0; !error && i < *count; i++)
		error = filter_from_lists(&list->filters[i], &filters[i]);
	return error;
}

static Pint run(const struct request *request)
{
	struct name_filter normal[MAX_SEARCH_FILTERS], inverted[MAX_SEARCH_FILTERS];
	const Ppoint3 *at = request->center;

	if (ANY_NULL(at, request->start, request->normal, request->inverted))
		return PE_NULL_POINTER;
	if (!phigs_all_finite((Pfloat[]){ at->x, at->y, at->z, request->distance }, 4))
		return PE_NOT_FINITE;
	if (request->clip != PIND_NO_CLIP && request->clip != PIND_CLIP)
		return PE_ENUM_TYPE_INVAL;
	if (request->start->num_elem_refs < 1)
		return request->start->num_elem_refs < 0 ? PE_LIST_LENGTH_LT_ZERO : PE_BAD_PATH;
	if (!request->start->elem_refs)
		return PE_NULL_POINTER;

	struct spatial_criteria criteria = { { at->x, at->y, at->z },
					     MAX(request->distance, 0),
					     request->clip == PIND_CLIP,
					     .normal = normal,
					     .inverted = inverted };
	Pint error = read_filters(request->normal, normal, &criteria.normal_count);

	if (!error)
		error = read_filters(request->inverted, inverted, &criteria.inverted_count);
	return error ? error
		     : spatial_search_run(&search, phigs.store, request->start,
					  (size_t)MAX(request->ceiling, 0), &criteria);
}

static Pint answer(const struct request *request, struct list_window window, Pelem_ref_list *found)
{
	Pint error = found ? run(request) : PE_NULL_POINTER;

	return error ? error
		     : answer_list(window, search.found.items, search.found.count,
				   sizeof(Pelem_ref), found->elem_refs, &found->num_elem_refs);
}

void pincr_spa_search3(const Ppoint3 *ref_pt, Pfloat dist, const Pelem_ref_list *start_path,
		       Pclip_ind clip_ind, Pint ceiling, const Pfilter_list *normal,
		       const Pfilter_list *inverted, Pint room, Pint start, Pint *error,
		       Pelem_ref_list *found_path, Pint *total)
{
	struct request request = { ref_pt, dist, start_path, clip_ind, ceiling, normal, inverted };
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_OPEN, answer(&request, window, found_path));
}

void pincr_spa_search(const Ppoint *ref_pt, Pfloat dist, const Pelem_ref_list *start_path,
		      Pclip_ind clip_ind, Pint ceiling, const Pfilter_list *normal,
		      const Pfilter_list *inverted, Pint room, Pint start, Pint *error,
		      Pelem_ref_list *found_path, Pint *total)
{
	pincr_spa_search3(ref_pt ? &(Ppoint3){ ref_pt->x, ref_pt->y, 0 } : NULL, dist, start_path,
			  clip_ind, ceiling, normal, inverted, room, start, error, found_path,
			  total);
}

static bool unpack_set(Pint *names, const Pint *ends, Pint which, Pint_list *set)
{
	Pint first = which > 0 ? ends[which - 1] : 0;

	if (ends[which] < first)
		return false;
	*set = (Pint_list){ ends[which] - first, names + first };
	return true;
}

static bool unpack_filters(const struct packed_filters *packed, Pfilter *filters)
{
	bool valid = packed->count >= 0 && packed->count <= MAX_SEARCH_FILTERS;

	for (Pint i = 0; valid && i < packed->count; i++)
		valid = unpack_set(packed->included, packed->included_ends, i,
				   &filters[i].incl_set) &&
			unpack_set(packed->excluded, packed->excluded_ends, i,
				   &filters[i].excl_set);
	return valid;
}

static Pint answer_fortran(struct request request, const struct packed_filters packed[2], Pint room,
			   Pint *length, Pelem_ref *found)
{
	Pfilter normal[MAX_SEARCH_FILTERS], inverted[MAX_SEARCH_FILTERS];

	if (!unpack_filters(&packed[0], normal) || !unpack_filters(&packed[1], inverted))
		return PE_FTN_2006;
	request.normal = &(Pfilter_list){ packed[0].count, normal };
	request.inverted = &(Pfilter_list){ packed[1].count, inverted };

	Pint error = answer(&request, (struct list_window){ MAX(room, 0), 0, length },
			    &(Pelem_ref_list){ 0, found });

	return !error && *length > room ? PE_FTN_2001 : error;
}

#define FORTRAN_SEARCH_PARAMETERS                                                                  \
	const Pfloat *distance, const Pint *start_length, Pelem_ref *start, const Pclip_ind *clip, \
		const Pint *ceiling, const Pint *normal_count, Pint *normal_in_ends,               \
		Pint *normal_in, Pint *normal_out_ends, Pint *normal_out,                          \
		const Pint *inverted_count, Pint *inverted_in_ends, Pint *inverted_in,             \
		Pint *inverted_out_ends, Pint *inverted_out, const Pint *room, Pint *error,        \
		Pint *length, Pelem_ref *found

FORTRAN(piss3, const Pfloat *x, const Pfloat *y, const Pfloat *z, FORTRAN_SEARCH_PARAMETERS)
{
	struct request request = { &(Ppoint3){ *x, *y, *z }, *distance,
				   &(Pelem_ref_list){ *start_length, start }, *clip,
				   .ceiling = *ceiling };
	struct packed_filters filters[] = {
		{ *normal_count, normal_in_ends, normal_in, normal_out_ends, normal_out },
		{ *inverted_count, inverted_in_ends, inverted_in, inverted_out_ends, inverted_out },
	};

	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_fortran(request, filters, *room, length, found));
}

FORTRAN(piss, const Pfloat *x, const Pfloat *y, FORTRAN_SEARCH_PARAMETERS)
{
	piss3_(x, y, &(Pfloat){ 0 }, distance, start_length, start, clip, ceiling, normal_count,
	       normal_in_ends, normal_in, normal_out_ends, normal_out, inverted_count,
	       inverted_in_ends, inverted_in, inverted_out_ends, inverted_out, room, error, length,
	       found);
}
