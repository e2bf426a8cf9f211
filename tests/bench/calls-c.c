#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/calls.h"
#include "phigs.h"
#include "vitrine.h"

static void add_triangle(const float *corners)
{
	Ppoint3 points[3];

	memcpy(points, corners, sizeof(points));
	pfill_area3(&(Ppoint_list3){ 3, points });
}

static void add_fill_areas(const int *count, const float *corners)
{
	popen_struct(MODEL);
	for (int i = 0; i < *count; i++)
		add_triangle(corners + 9 * (size_t)i);
	pclose_struct();
}

static void translate(float x)
{
	Pmatrix3 matrix;
	Pint error;

	ptranslate3(&(Pvec3){ x, 0, 0 }, &error, matrix);
	pset_local_tran3(matrix, PTYPE_REPLACE);
}

static void execute(int parent, int child)
{
	popen_struct(parent);
	pexec_struct(child);
	pclose_struct();
}

static void add_parts(const int *count)
{
	for (int i = 0; i < *count; i++) {
		int group = MODEL + 1 + i / PARTS_PER_GROUP;

		if (i % PARTS_PER_GROUP == 0)
			execute(MODEL, group);
		execute(group, FIRST_PART + i);
		popen_struct(FIRST_PART + i);
		translate((float)i / (float)*count);
		pset_int_colr_ind(1 + i % 7);
		add_triangle((const float[]){ 0, 0, 0, 0.01F, 0, 0, 0, 0.01F, 0 });
		pclose_struct();
	}
}

static void open_at(int structure, int position, Pedit_mode mode)
{
	pset_edit_mode(mode);
	popen_struct(structure);
	pset_elem_ptr(position);
}

static void move_part(const int *part, const float *x)
{
	open_at(*part, 1, PEDIT_REPLACE);
	translate(*x);
	pclose_struct();
}

static void color_part(const int *part, const int *color)
{
	open_at(*part, 2, PEDIT_REPLACE);
	pset_int_colr_ind(*color);
	pclose_struct();
}

static void insert_and_delete(const int *position, const int *count)
{
	open_at(MODEL, *position, PEDIT_INSERT);
	for (int i = 0; i < *count; i++)
		pset_int_colr_ind(2);
	for (int i = 0; i < *count; i++)
		pdel_elem();
	pclose_struct();
}

static void add_tiles(const int *count, const int *look)
{
	int side = (int)ceil(sqrt(*count));
	float size = 1 / (float)side;

	for (int i = 0; i < *count; i++) {
		int row = i / side;
		float x = (float)(i % side) * size - 0.5F, y = (float)row * size - 0.5F;

		execute(MODEL, FIRST_PART + i);
		popen_struct(FIRST_PART + i);
		pset_refl_props(&(Prefl_props){ 0.2F,
						0.5F + 0.5F * (float)i / (float)*count,
						0,
						{ PINDIRECT, .val.ind = 1 },
						1 });
		if (*look == LOOK_SHADINGS || *look == LOOK_PBR)
			pset_int_shad_meth(*look == LOOK_PBR ? VITRINE_SHADING_PBR : 1 + i % 4);
		if (*look == LOOK_EDGES)
			pset_edge_flag(PEDGE_ON);
		pfill_area_set(&(Ppoint_list_list){
			1, &(Ppoint_list){ 4, (Ppoint[]){ { x, y },
							  { x + size, y },
							  { x + size, y + size },
							  { x, y + size } } } });
		pclose_struct();
	}
}

static void add_words(const int *count)
{
	popen_struct(MODEL);
	pset_char_ht(0.005F);
	for (int i = 0; i < *count; i++)
		ptext(&(Ppoint){ (float)(i % 19) / 20 - 0.5F, (float)i / (float)*count - 0.5F },
		      "Vitrine 42");
	pclose_struct();
}

static void add_splines(const int *across, const int *up, const int *is_surface, const float *knots,
			const float *xyz)
{
	size_t count = (size_t)*across * (size_t)*up;
	const Pfloat_list list = { *across + 4, (Pfloat *)knots };
	Ppoint3 *points = calloc(count, sizeof(*points));

	if (!points)
		abort();
	for (size_t i = 0; i < count; i++)
		points[i] = (Ppoint3){ xyz[i], xyz[count + i], xyz[2 * count + i] };
	popen_struct(MODEL);
	if (*is_surface)
		pnuni_bsp_surf(4, 4, &list, &list, PNON_RATIONAL,
			       &(Ppoint_grid34){ { *across, *up }, { points } }, 0, NULL);
	for (ptrdiff_t row = 0; !*is_surface && row < *up; row++)
		pnuni_bsp_curv(4, &list, PNON_RATIONAL,
			       &(Ppoint_list34){ *across, { points + row * *across } }, knots[3],
			       knots[*across]);
	pclose_struct();
	free(points);
}

static void load(const char *path, const int *length, int *error)
{
	(void)length;
	*error = !vitrine_load_model(path, MODEL, 0, NULL);
}

static void use_archive(const char *path, const int *length, const int *writes)
{
	(void)length;
	popen_ar_file(1, path);
	if (*writes)
		par_all_structs(1);
	else
		pret_all_structs(1);
	pclose_ar_file(1);
}

static void find_executions(int *found)
{
	const Pelem_type_list wanted = { 1, (Pelem_type[]){ PELEM_EXEC_STRUCT } }, none = { 0 };
	Psearch_status status;
	Pint error, at = 0;

	/* A start past the end means the last element, which is then found again. */
	for (Pint from = 1;; from = at + 1, ++*found) {
		pelem_search(MODEL, from, PDIR_FORWARD, &wanted, &none, &error, &status, &at);
		if (error != 0 || status != PSEARCH_STATUS_SUCCESS || at < from)
			return;
	}
}

static void find_near(int *found)
{
	Pelem_ref steps[2] = { { MODEL, 0 } }, next[2];
	const Pfilter_list none = { 0 };

	for (Pint length = 1, error;; ++*found) {
		pincr_spa_search3(&(Ppoint3){ 0 }, 1, &(Pelem_ref_list){ length, steps },
				  PIND_NO_CLIP, 1, &none, &none, 2, 0, &error,
				  &(Pelem_ref_list){ 0, next }, &length);
		if (error != 0 || length == 0)
			return;
		memcpy(steps, next, sizeof(steps));
	}
}

static void update(void)
{
	pupd_ws(WORKSTATION, PFLAG_PERFORM);
}

static void pick(const int *x, const int *y, int *depth)
{
	struct vitrine_pick found = { 0 };

	vitrine_pick(WORKSTATION, *x, *y, &found);
	*depth = found.depth;
}

const struct calls c_calls = {
#define X(name, parameters) name,
	FOR_EACH_CALL(X)
#undef X
};
