/* Opening and closing PHIGS, and the inquiries of its state and description. */
#include "phigs/answer.h"
#include "phigs/element.h"
#include "phigs/fortran/fortran.h"
#include "phigs/input/devices.h"
#include "phigs/report.h"
#include "phigs/search/path-calls.h"
#include "phigs/search/spatial.h"
#include "phigs/state.h"
#include "phigs/structures/parts.h"

static Pint open_phigs(const char *error_file, Pint error_unit, bool from_fortran)
{
	Pint error = report_open(error_file, error_unit);

	if (error)
		return error;
	phigs.store = store_create();
	phigs.from_fortran = from_fortran;
	phigs.edit_mode = PEDIT_INSERT;
	phigs.archival_resolution = PRES_UPD;
	phigs.retrieval_resolution = PRES_ABANDON;
	return 0;
}

static Pint close_phigs(void)
{
	devices_forget_queue();
	paths_forget();
	parts_forget();
	spatial_search_forget();
	store_destroy(phigs.store);
	phigs.store = NULL;
	phigs.open_structure = NULL;
	phigs.element_pointer = 0;
	phigs.error_mode = PERR_ON;
	elements_finish();
	report_close();
	return 0;
}

void popen_phigs(const char *error_file, size_t memory)
{
	(void)memory;
	PHIGS_CALL(Pfn_open_phigs, NEEDS_CLOSED, open_phigs(error_file, 0, false));
}

FORTRAN(popph, const Pint *error_unit, const Pint *memory)
{
	char path[PATH_MAX];
	const char *file = fortran_log_path(*error_unit, path);

	(void)memory;
	PHIGS_CALL(Pfn_open_phigs, NEEDS_CLOSED, open_phigs(file, *error_unit, true));
}

void pclose_phigs(void)
{
	PHIGS_CALL(Pfn_close_phigs, NEEDS_ALL_CLOSED, close_phigs());
}

void pemergency_close_phigs(void)
{
	if (phigs_enter(NEEDS_OPEN) == 0) {
		archives_close_all();
		stations_close_all();
		close_phigs();
	}
	phigs_leave(Pfn_close_phigs, 0);
}

/* Each state is 0 for closed and 1 for open. */
#define STATE_INQUIRY(c_name, type, needs)                             \
	void c_name(type(*state))                                      \
	{                                                              \
		bool open = phigs_enter(needs) == 0;                   \
                                                                       \
		if (state)                                             \
			*state = open;                                 \
		phigs_leave(Pfn_INQUIRY, state ? 0 : PE_NULL_POINTER); \
	}

STATE_INQUIRY(pinq_sys_st, Psys_st, NEEDS_OPEN)
STATE_INQUIRY(pinq_ws_st, Pws_st, NEEDS_WORKSTATION)
STATE_INQUIRY(pinq_struct_st, Pstruct_st, NEEDS_STRUCTURE)
STATE_INQUIRY(pinq_ar_st, Par_st, NEEDS_ARCHIVE)

void pinq_phigs_facs(Pint room, Pint start, Pint *error, Pint *workstations, Pint *archives,
		     Pint *names, Pint_list *char_sets, Pint *total, Pint *normal_filters,
		     Pint *inverted_filters)
{
	static const Pint sets[] = { PCS_ASCII };
	Pint status = phigs_enter(NEEDS_OPEN);

	if (!status && ANY_NULL(workstations, archives, names, normal_filters, inverted_filters))
		status = PE_NULL_POINTER;
	if (!status) {
		*workstations = MAX_OPEN_WORKSTATIONS;
		*archives = MAX_OPEN_ARCHIVES;
		*names = NAME_COUNT;
		*normal_filters = *inverted_filters = MAX_SEARCH_FILTERS;
		status = answer_ints((struct list_window){ room, start, total }, sets,
				     ARRAY_LENGTH(sets), char_sets);
	}
	phigs_answer(error, status);
}

void pinq_gse_facs(Pint room, Pint start, Pint *error, Pgse_id_dep_list *gses, Pint *total)
{
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      answer_list(window, NULL, 0, 0, NULL, gses ? &gses->num_id_facs : NULL));
}

FORTRAN(pqgsef, const Pint *n, Pint *error, Pint *total)
{
	pinq_gse_facs(FORTRAN_MEMBER(*n), error, &(Pgse_id_dep_list){ 0 }, total);
}

static Pint answer_clipping(struct list_window window, Pint *planes, Pint_list *operators)
{
	static const Pint known[] = { PMC_REPLACE, PMC_INTERSECT };

	if (!planes)
		return PE_NULL_POINTER;
	*planes = CLIP_MAX_PLANES;
	return answer_ints(window, known, ARRAY_LENGTH(known), operators);
}

void pinq_model_clip_facs(Pint room, Pint start, Pint *error, Pint *planes, Pint_list *operators,
			  Pint *total)
{
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_clipping(window, planes, operators));
}
