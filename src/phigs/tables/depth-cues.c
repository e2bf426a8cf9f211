/* Tables of depth cues. Their routines are with those of the bundles. */
#include "phigs/tables/entries.h"

static Pint check_depth_cue(const struct entry *entry)
{
	const Pdcue_bundle *cue = &entry->depth_cue;

	return FIRST_ERROR(check_range(cue->mode, PSUPPRESSED, PALLOWED, PE_ENUM_TYPE_INVAL),
			   check_finite((double)cue->ref_planes[0] + cue->ref_planes[1]),
			   cue->ref_planes[0] <= cue->ref_planes[1] ? 0 : PE_BAD_REF_PLANES,
			   check_range(cue->scaling[0], 0, 1, PE_BAD_DATA),
			   check_range(cue->scaling[1], 0, 1, PE_BAD_DATA),
			   entry_check_color(&cue->colr));
}

static void realize_depth_cue(const struct station *station, struct entry *entry)
{
	entry_realize_color(station, &entry->depth_cue.colr);
}

static void publish_depth_cue(const struct station *station, const struct entry *entry,
			      size_t place)
{
	const Pdcue_bundle *cue = &entry->depth_cue;

	station->tables->depth_cues[place] = (struct depth_cue){
		.enabled = cue->mode == PALLOWED,
		.back_z = cue->ref_planes[0],
		.front_z = cue->ref_planes[1],
		.back_scale = cue->scaling[0],
		.front_scale = cue->scaling[1],
		.color = entry_look_up_color(station, &cue->colr),
	};
}

static const struct entry depth_cues[] = {
	{ 0, .depth_cue = { PSUPPRESSED, { 0, 1 }, { 1, 1 }, INDEX(0) } },
	{ 1, .depth_cue = { PALLOWED, { 0, 1 }, { 0, 1 }, INDEX(0) } },
};

const struct table_info depth_cue_table = {
	.first_index = 0,
	.low_error = PE_DCUE_INDX_LT_0,
	.fixed_error = PE_DCUE_INDX_LT_1,
	.length = DEPTH_CUE_COUNT,
	.substitute = 0,
	PREDEFINES(depth_cues),
	.check = check_depth_cue,
	.realize = realize_depth_cue,
	.publish = publish_depth_cue,
};
