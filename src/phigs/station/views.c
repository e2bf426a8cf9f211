/* Setting and inquiring views, the workstation transformation and the hidden-surface mode. */
#include "phigs/answer.h"
#include "phigs/tables/tables.h"

static const Plimit3 unit_cube = { 0, 1, 0, 1, 0, 1 };

static const Pview_rep3 plain_view = {
	{ { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } },
	{ { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } },
	{ 0, 1, 0, 1, 0, 1 },
	PIND_CLIP,
	PIND_CLIP,
	PIND_CLIP,
};

static Plimit flat(const Plimit3 *limits)
{
	return (Plimit){ limits->x_min, limits->x_max, limits->y_min, limits->y_max };
}

static Plimit3 with_depth(const Plimit *limits, const Plimit3 *depth)
{
	return (Plimit3){ limits->x_min, limits->x_max, limits->y_min,
			  limits->y_max, depth->z_min,	depth->z_max };
}

static bool is_solid(const Plimit3 *box)
{
	return box->x_min < box->x_max && box->y_min < box->y_max && box->z_min <= box->z_max;
}

static bool is_within(const Plimit3 *box, const Plimit3 *outer)
{
	return box->x_min >= outer->x_min && box->x_max <= outer->x_max &&
	       box->y_min >= outer->y_min && box->y_max <= outer->y_max &&
	       box->z_min >= outer->z_min && box->z_max <= outer->z_max;
}

static Plimit3 display_space(const struct station *station)
{
	return (Plimit3){ 0, (Pfloat)station->size.size_x, 0, (Pfloat)station->size.size_y, 0, 1 };
}

void station_init_viewing(struct station *station)
{
	for (Pint i = 0; i < VIEW_COUNT; i++) {
		station->requested.views[i] = plain_view;
		station->view_order[i] = i;
	}
	station->requested.window = unit_cube;
	station->requested.viewport = display_space(station);
	station->current = station->requested;
	station->tables->attributes.draws_in_order = true;
	station_publish_transformation(station);
}

static Pint check_view(Pint index, const Pview_rep3 *view)
{
	if (index < 1)
		return PE_VIEW_IND_LT_1;
	if (index >= VIEW_COUNT)
		return PE_MAX_VIEW;
	if (!view)
		return PE_NULL_POINTER;
	if ((unsigned)(view->xy_clip | view->back_clip | view->front_clip) > PIND_CLIP)
		return PE_ENUM_TYPE_INVAL;
	if (!phigs_all_finite((const Pfloat *)view->ori_matrix, 16) ||
	    !phigs_all_finite((const Pfloat *)view->map_matrix, 16))
		return PE_NOT_FINITE;
	if (!is_solid(&view->clip_limit))
		return PE_INVALID_CLIP;
	return is_within(&view->clip_limit, &unit_cube) ? 0 : PE_BAD_CLIP;
}

static Pint set_view(struct station *station, Pint index, const Pview_rep3 *view)
{
	Pint error = check_view(index, view);

	if (error)
		return error;
	station->requested.views[index] = *view;
	station_publish_view(station, index);
	station_note_request(station, &station->pending.views[index]);
	return 0;
}

void pset_view_rep3(Pint ws, Pint index, const Pview_rep3 *view)
{
	STATION_CALL(Pfn_set_view_rep3, ws, set_view(station, index, view));
}

static Pint set_flat_view(struct station *station, Pint index, const Pview_rep *given)
{
	static const size_t axes[] = { 0, 1, 3 };
	Pview_rep3 view = plain_view;

	if (!given)
		return PE_NULL_POINTER;
	for (size_t i = 0; i < 9; i++) {
		view.ori_matrix[axes[i / 3]][axes[i % 3]] = given->ori_matrix[i / 3][i % 3];
		view.map_matrix[axes[i / 3]][axes[i % 3]] = given->map_matrix[i / 3][i % 3];
	}
	view.clip_limit = with_depth(&given->clip_limit, &unit_cube);
	view.xy_clip = given->xy_clip;
	return set_view(station, index, &view);
}

void pset_view_rep(Pint ws, Pint index, const Pview_rep *view)
{
	STATION_CALL(Pfn_set_view_rep, ws, set_flat_view(station, index, view));
}

static Pint check_view_index(Pint index)
{
	if (index < 0)
		return PE_VIEW_IND_LT_0;
	return index < VIEW_COUNT ? 0 : PE_REP_UNDEF;
}

static Pint reorder_views(struct station *station, Pint index, Pint reference, Prel_pri relation)
{
	Pint error = check_view_index(MIN(index, reference) < 0 ? -1 : MAX(index, reference));
	Pint order[VIEW_COUNT];
	size_t count = 0;

	if (!error && relation != PPRI_HIGHER && relation != PPRI_LOWER)
		error = PE_ENUM_TYPE_INVAL;
	if (error || index == reference)
		return error;
	for (size_t i = 0; i < VIEW_COUNT; i++) {
		Pint view = station->view_order[i];

		if (view == reference && relation == PPRI_HIGHER)
			order[count++] = index;
		if (view != index)
			order[count++] = view;
		if (view == reference && relation == PPRI_LOWER)
			order[count++] = index;
	}
	memcpy(station->view_order, order, sizeof(order));
	return 0;
}

void pset_view_tran_in_pri(Pint ws, Pint index, Pint reference, Prel_pri relation)
{
	STATION_CALL(Pfn_set_view_tran_in_pri, ws,
		     reorder_views(station, index, reference, relation));
}

void pinq_list_view_inds(Pint ws, Pint room, Pint start, Pint *error, Pint_list *list, Pint *total)
{
	struct list_window window = { room, start, total };

	STATION_INQUIRY(error, ws, answer_ints(window, station->view_order, VIEW_COUNT, list));
}

static Pint answer_view(const struct station *station, Pint index, Pupd_st *state,
			Pview_rep3 *current, Pview_rep3 *requested)
{
	Pint error = check_view_index(index);

	return error ? error
		     : GIVE(state, station->pending.views[index]) |
			       GIVE(current, station->current.views[index]) |
			       GIVE(requested, station->requested.views[index]);
}

void pinq_view_rep(Pint ws, Pint index, Pint *error, Pupd_st *state, Pview_rep3 *current,
		   Pview_rep3 *requested)
{
	STATION_INQUIRY(error, ws, answer_view(station, index, state, current, requested));
}

static Pint answer_predefined_view(Pint index, Pview_rep3 *view)
{
	if (index < 0)
		return PE_VIEW_IND_LT_0;
	return index < PREDEFINED_VIEW_COUNT ? GIVE(view, plain_view) : PE_REP_NOT_PREDEF;
}

void pinq_pred_view_rep(Pint ws_type, Pint index, Pint *error, Pview_rep3 *view)
{
	TYPE_INQUIRY(error, ws_type, answer_predefined_view(index, view));
}

/* Sets the window or the viewport. Flat limits, if given, keep its depth. */
static Pint set_box(struct station *station, Plimit3 *box, const Plimit3 *solid,
		    const Plimit *flat_limits)
{
	if (!solid && !flat_limits)
		return PE_NULL_POINTER;

	bool is_window = box == &station->requested.window;
	Plimit3 wanted = solid ? *solid : with_depth(flat_limits, box);
	Plimit3 space = is_window ? unit_cube : display_space(station);

	if (!is_solid(&wanted))
		return is_window ? PE_INVALID_WINDOW : PE_INVALID_VIEWPORT;
	if (!is_within(&wanted, &space))
		return is_window ? PE_BAD_WS_WINDOW : PE_BAD_WS_VIEWPORT;
	*box = wanted;
	station_publish_transformation(station);
	station_note_request(station, &station->pending.transformation);
	return 0;
}

void pset_ws_win3(Pint ws, const Plimit3 *limits)
{
	STATION_CALL(Pfn_set_ws_win3, ws,
		     set_box(station, &station->requested.window, limits, NULL));
}

void pset_ws_win(Pint ws, const Plimit *limits)
{
	STATION_CALL(Pfn_set_ws_win, ws,
		     set_box(station, &station->requested.window, NULL, limits));
}

void pset_ws_vp3(Pint ws, const Plimit3 *limits)
{
	STATION_CALL(Pfn_set_ws_vp3, ws,
		     set_box(station, &station->requested.viewport, limits, NULL));
}

void pset_ws_vp(Pint ws, const Plimit *limits)
{
	STATION_CALL(Pfn_set_ws_vp, ws,
		     set_box(station, &station->requested.viewport, NULL, limits));
}

void pinq_ws_tran3(Pint ws, Pint *error, Pupd_st *state, Plimit3 *requested_window, Plimit3 *window,
		   Plimit3 *requested_viewport, Plimit3 *viewport)
{
	STATION_INQUIRY(error, ws,
			GIVE(state, station->pending.transformation) |
				GIVE(requested_window, station->requested.window) |
				GIVE(window, station->current.window) |
				GIVE(requested_viewport, station->requested.viewport) |
				GIVE(viewport, station->current.viewport));
}

void pinq_ws_tran(Pint ws, Pint *error, Pupd_st *state, Plimit *requested_window, Plimit *window,
		  Plimit *requested_viewport, Plimit *viewport)
{
	STATION_INQUIRY(error, ws,
			GIVE(state, station->pending.transformation) |
				GIVE(requested_window, flat(&station->requested.window)) |
				GIVE(window, flat(&station->current.window)) |
				GIVE(requested_viewport, flat(&station->requested.viewport)) |
				GIVE(viewport, flat(&station->current.viewport)));
}

static Pint set_hlhsr_mode(struct station *station, Pint mode)
{
	if (mode != PHIGS_HLHSR_MODE_NONE && mode != PHIGS_HLHSR_MODE_ZBUFF)
		return PE_BAD_HLHSR_MODE;
	station->requested.hlhsr_mode = mode;
	station->tables->attributes.draws_in_order = mode == PHIGS_HLHSR_MODE_NONE;
	station_note_request(station, &station->pending.hlhsr_mode);
	return 0;
}

void pset_hlhsr_mode(Pint ws, Pint mode)
{
	STATION_CALL(Pfn_set_hlhsr_mode, ws, set_hlhsr_mode(station, mode));
}

void pinq_hlhsr_mode(Pint ws, Pint *error, Pupd_st *state, Pint *current, Pint *requested)
{
	STATION_INQUIRY(error, ws,
			GIVE(state, station->pending.hlhsr_mode) |
				GIVE(current, station->current.hlhsr_mode) |
				GIVE(requested, station->requested.hlhsr_mode));
}
