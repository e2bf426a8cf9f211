/* The highlighting and invisibility filters. */
#include "phigs/station/filters.h"

#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/station/station.h"

static Pint set_from_list(const Pint_list *list, struct name_set *set)
{
	Pint error = phigs_check_list(list->num_ints, list->ints);

	for (Pint i = 0; !error && i < list->num_ints; i++)
		name_set_add(set, list->ints[i]);
	return error;
}

Pint filter_from_lists(const Pfilter *lists, struct name_filter *filter)
{
	struct name_filter made = { 0 };
	Pint error = lists ? set_from_list(&lists->incl_set, &made.include) : PE_NULL_POINTER;

	if (!error)
		error = set_from_list(&lists->excl_set, &made.exclude);
	if (!error)
		*filter = made;
	return error;
}

/* Returns how many names there are, whether or not they fit. */
static Pint list_names(const struct name_set *set, Pint *names, Pint room)
{
	Pint count = 0;

	for (Pint name = 0; name < NAME_COUNT; name++) {
		if (set->bits[name / 32] >> name % 32 & 1 && count++ < room)
			names[count - 1] = name;
	}
	return count;
}

static Pint_list store_names(const struct name_set *set, Pstore store)
{
	Pint *names = pstore_alloc(store, NAME_COUNT, sizeof(*names));

	return (Pint_list){ list_names(set, names, NAME_COUNT), names };
}

Pint filter_store(const struct name_filter *filter, Pstore store, Pfilter **lists)
{
	Pint error = lists ? pstore_begin(store) : PE_NULL_POINTER;

	if (error)
		return error;
	*lists = pstore_alloc(store, 1, sizeof(**lists));
	(*lists)->incl_set = store_names(&filter->include, store);
	(*lists)->excl_set = store_names(&filter->exclude, store);
	return 0;
}

Pint filter_spread(const struct name_filter *filter, Pfilter room, Pint *included, Pint *excluded)
{
	*included = list_names(&filter->include, room.incl_set.ints, room.incl_set.num_ints);
	*excluded = list_names(&filter->exclude, room.excl_set.ints, room.excl_set.num_ints);
	return *included > room.incl_set.num_ints || *excluded > room.excl_set.num_ints
		       ? PE_FTN_2001
		       : 0;
}

static Pint set_filter(struct station *station, const Pfilter *lists, struct name_filter *filter)
{
	Pint error = filter_from_lists(lists, filter);

	if (!error)
		station_note_change(station);
	return error;
}

#define FILTER(name, member, inquiry)                                                              \
	void pset_##name(Pint ws, const Pfilter *filter)                                           \
	{                                                                                          \
		STATION_CALL(Pfn_set_##name, ws,                                                   \
			     set_filter(station, filter, &station->tables->attributes.member));    \
	}                                                                                          \
	void pinq_##name(Pint ws, Pstore store, Pint *error, Pfilter **filter)                     \
	{                                                                                          \
		STATION_INQUIRY(error, ws,                                                         \
				filter_store(&station->tables->attributes.member, store, filter)); \
	}                                                                                          \
	FORTRAN(inquiry, const Pint *ws, const Pint *in_room, const Pint *out_room, Pint *error,   \
		Pint *in_count, Pint *in, Pint *out_count, Pint *out)                              \
	{                                                                                          \
		Pfilter room = { { *in_room, in }, { *out_room, out } };                           \
                                                                                                   \
		STATION_INQUIRY(error, *ws,                                                        \
				filter_spread(&station->tables->attributes.member, room, in_count, \
					      out_count));                                         \
	}

FILTER(highl_filter, highlighting, pqhlft)
FILTER(invis_filter, invisibility, pqivft)
