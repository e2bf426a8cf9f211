/* When a workstation shows what has changed. Only deferral mode WAIT holds anything back. */
#include "phigs/station/station.h"
#include "phigs/structures/family.h"

static bool waits(const struct station *station)
{
	return station->deferral == PDEFER_WAIT;
}

static bool is_empty(const struct station *station)
{
	return waits(station) ? station->was_empty : workstation_posting_count(station->core) == 0;
}

static void grant_requests(struct station *station)
{
	station->current = station->requested;
	station->pending = (struct pending){ 0 };
}

void station_note_change(struct station *station)
{
	station->has_changed = true;
	if (!waits(station))
		workstation_note_edit(station->core);
}

void station_note_request(struct station *station, bool *pending)
{
	*pending = true;
	if (!waits(station) || (station->modification != PMODE_NIVE && station->was_empty))
		grant_requests(station);
	if (*pending || !waits(station))
		station_note_change(station);
}

void stations_store_edited(void)
{
	struct station *station = NULL;

	for (size_t i = 0; (station = station_at(i)); i++) {
		if (!waits(station))
			workstation_note_edit(station->core);
	}
}

Pint station_update(struct station *station)
{
	struct error cause;

	grant_requests(station);
	station->has_changed = false;
	station->was_empty = workstation_posting_count(station->core) == 0;
	station->updated_revision = store_revision(phigs.store);
	stations_step_out();

	bool succeeded = workstation_update(station->core, FRAME_WHEN_READ, &cause);

	stations_step_in();
	if (succeeded)
		return 0;
	station->has_changed = true;
	return phigs_failure(PE_IO_ERROR_TO_WS, &cause);
}

static bool has_edited_network(const struct station *station)
{
	if (store_revision(phigs.store) == station->updated_revision)
		return false;

	struct network network = workstation_postings(station->core);
	struct family family = { 0 };
	bool edited = false;

	for (size_t i = 0; i < network.root_count; i++)
		family_add(&family, store_find(phigs.store, network.roots[i]));
	family_extend(&family, KIN_DESCENDANTS);
	for (size_t i = 0; i < family.members.count; i++)
		edited |= structure_revision(family.members.items[i]) > station->updated_revision;
	family_finish(&family);
	return edited;
}

static Pvisual_st visual_state(const struct station *station)
{
	return waits(station) && (station->has_changed || has_edited_network(station))
		       ? PVISUAL_ST_DEFER
		       : PVISUAL_ST_CORRECT;
}

static Pint update(struct station *station, Pregen_flag flag)
{
	if (flag != PFLAG_POSTPONE && flag != PFLAG_PERFORM)
		return PE_ENUM_TYPE_INVAL;
	return flag == PFLAG_POSTPONE && waits(station) ? 0 : station_update(station);
}

void pupd_ws(Pint ws, Pregen_flag flag)
{
	STATION_CALL(Pfn_upd_ws, ws, update(station, flag));
}

static Pint set_modes(struct station *station, Pdefer_mode deferral, Pmod_mode modification)
{
	if ((unsigned)deferral > PDEFER_WAIT || (unsigned)modification > PMODE_UQUM)
		return PE_ENUM_TYPE_INVAL;

	bool waited = waits(station);

	station->deferral = deferral;
	station->modification = modification;
	workstation_freeze(station->core, waits(station));
	/* Waiting starts from a correct picture, and ends with one. */
	return waits(station) != waited ? station_update(station) : 0;
}

void pset_disp_upd_st(Pint ws, Pdefer_mode deferral, Pmod_mode modification)
{
	STATION_CALL(Pfn_set_disp_upd_st, ws, set_modes(station, deferral, modification));
}

void pinq_disp_upd_st(Pint ws, Pint *error, Pdefer_mode *deferral, Pmod_mode *modification,
		      Pdisp_surf_empty *surface, Pvisual_st *state)
{
	STATION_INQUIRY(error, ws,
			GIVE(deferral, station->deferral) |
				GIVE(modification, station->modification) |
				GIVE(surface, is_empty(station) ? PSURF_EMPTY : PSURF_NOT_EMPTY) |
				GIVE(state, visual_state(station)));
}
