/* The primitives of PHIGS PLUS. */
#include <sys/mman.h>
#include <unistd.h>

#include "phigs/element.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"
#include "support/drawn.h"
#include "support/measure.h"
#include "support/random.h"
#include "support/test.h"

#define INT(value) (&(Pint){ value })
#define INTS const Pint *
#define REALS const Pfloat *
#define FLAGS INTS, INTS, INTS, INTS, INTS
#define EXTRAS INTS, REALS, REALS, REALS, REALS, INTS, REALS
#define NO_EXTRAS NULL, NULL, NULL, NULL, NULL, NULL, NULL

void ptstd_(FLAGS, INTS, EXTRAS, INTS, REALS, REALS, EXTRAS);
void pqm3d_(FLAGS, INTS, INTS, EXTRAS, INTS, REALS, REALS, REALS, EXTRAS);
void psfas3_(FLAGS, INTS, EXTRAS, INTS, INTS, INTS, INTS, INTS, REALS, REALS, REALS, EXTRAS);
void pbss3_(INTS, INTS, INTS, INTS, REALS, REALS, INTS, INTS, INTS, REALS, REALS, REALS, REALS,
	    INTS, const char *);

#define assert_color(color, ...) \
	assert_memory_equal(&(color), (&(struct rgba8){ __VA_ARGS__, 255 }), 4)

static const Pfloat xs[] = { 0, 1, 3, 0, 1, 3 }, ys[] = { 0, 0, 0, 5, 5, 5 }, zs[6];
static Ppoint3 grid[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 3, 0, 0 },
			  { 0, 5, 0 }, { 1, 5, 0 }, { 3, 5, 0 } };
static Pfloat unit_knots[] = { 0, 0, 1, 1 };

static void put_area_set(void)
{
	Pptconorm3 corners[] = {
		{ { 0, 0, 0 }, { .direct.hsv = { 1 / 3.0F, 1, 1 } }, { 0, 0, 7 } },
		{ { 3, 0, 0 }, { .direct.hsv = { 0, 0, 1 } }, { 0, 0, 1 } },
		{ { 0, 4, 0 }, { .direct.hsv = { 0, 1, 1 } }, { 0, 0, 1 } },
	};
	Pfacet_data3 facet = { .conorm = { { .direct.hsv = { 2 / 3.0F, 1, 1 } }, { 0, 0, -2 } } };
	Pedge_data_list edges = { 3, { (Pedge_flag[]){ PEDGE_OFF, PEDGE_ON, PEDGE_ON } } };

	pfill_area_set3_data(PFACET_COLOUR_NORMAL, PEDGE_VISIBILITY, PVERT_COORD_COLOUR_NORMAL,
			     PMODEL_HSV, &facet, 1, &edges,
			     &(Pfacet_vdata_list3){ 3, { .ptconorms = corners } });
}

TEST(a_facet_faces_the_way_of_its_normal_and_keeps_its_data)
{
	put_area_set();

	const Pelem_data *data = content_of(PELEM_FILL_AREA_SET3_DATA);

	assert_near(data->fasd3.fdata.conorm.norm.delta_z, -2, 0);
	assert_near(data->fasd3.vdata[0].vertex_data.ptconorms[0].norm.delta_z, 7, 0);
	assert_near(data->fasd3.vdata[0].vertex_data.ptconorms[2].colr.direct.hsv.satur, 1, 0);
	assert_int_equal(data->fasd3.edata[0].edgedata.edges[1], PEDGE_ON);
	assert_int_equal(trace(), 1);

	const struct mesh *mesh = traced.meshes[0];

	assert_near(triangle_cross(mesh, 0).z, -12, 0);
	assert_near(shown_edge_length(mesh), 4 + 5, 1e-9);
	assert_near(mesh->facet_normals[0].z, -1, 0);
	assert_near(mesh->normals[0].z, 1, 0);
	assert_color(mesh->facet_colors[0], 0, 0, 255);
	assert_color(mesh->colors[0], 0, 255, 0);
}

static void put_quadrilaterals(void)
{
	Pcoval colors[] = { { .ind = 2 }, { .ind = 40 } };

	pquad_mesh3_data(PFACET_COLOUR, PVERT_COORD, PINDIRECT, &(Pint_size){ 3, 2 },
			 &(Pfacet_data_arr3){ colors }, &(Pfacet_vdata_arr3){ grid });
}

TEST(each_quadrilateral_is_a_facet_with_its_colour_from_the_table)
{
	traced.tables.attributes.colors[40] = (struct rgba){ 0.2F, 0.4F, 0.6F, 1 };
	put_quadrilaterals();
	assert_int_equal(content_of(PELEM_QUAD_MESH3_DATA)->qmd3.fdata.colrs[1].ind, 40);
	assert_int_equal(trace(), 1);
	assert_int_equal(facet_end(traced.meshes[0], 0), 2);
	assert_near(facet_cross(traced.meshes[0], 2, 4).z / 2, -10, 0); /* As in PEX. */
	assert_color(traced.meshes[0]->facet_colors[1], 255, 0, 0);
	assert_color(traced.meshes[0]->facet_colors[3], 51, 102, 153);
}

TEST(a_concave_quadrilateral_is_cut_along_its_inner_diagonal)
{
	Ppoint3 dart[] = { { 0, 0, 0 }, { 1, 3, 0 }, { 0, 4, 0 }, { 4, 4, 0 } };

	pquad_mesh3_data(PFACET_NONE, PVERT_COORD, -5, &(Pint_size){ 2, 2 }, NULL,
			 &(Pfacet_vdata_arr3){ dart });
	assert_int_equal(trace(), 1);
	assert_near(surface_area(traced.meshes[0]), 4, 1e-9);
}

TEST(fortran_strips_and_meshes_show_only_their_flagged_edges)
{
	static const Pfloat x[] = { 0, 3, 0, 3 }, y[] = { 0, 0, 4, 4 };
	static const double strip_lengths[] = { 3, 4, 2 * 5, 4, 3 };
	static const double mesh_lengths[] = { 1, 2, 0, 1, 2, 0, 5, 2 * 5, 5, 0, 0, 0 };

	for (size_t shown = 0; shown < 12; shown++) {
		Pint edges[12] = { 0 };

		edges[shown] = PEDGE_ON;
		pqm3d_(INT(0), INT(1), INT(0), INT(0), INT(0), INT(3), INT(2), NO_EXTRAS, edges, xs,
		       ys, zs, NO_EXTRAS);
		ptstd_(INT(0), INT(1), INT(0), INT(0), INT(0), INT(4), NO_EXTRAS, edges, x, y,
		       NO_EXTRAS);
		assert_int_equal(trace(), 2);
		assert_near(shown_edge_length(traced.meshes[0]), mesh_lengths[shown], 1e-9);
		assert_near(facet_cross(traced.meshes[0], 0, 4).z / 2, 15, 0);
		assert_near(shown_edge_length(traced.meshes[1]),
			    shown < 5 ? strip_lengths[shown] : 0, 1e-9);
		assert_near(facet_cross(traced.meshes[1], 0, 2).z / 2, 12, 0);
	}
}

static void put_sets(void)
{
	static const Pfloat up[] = { 1, 1 }, colors[] = { 1, 0, 0, 0, 1, 0 };

	psfas3_(INT(4), INT(1), INT(0), INT(PMODEL_RGB), INT(3), INT(2), NULL, colors, zs, zs, up,
		NULL, NULL, (Pint[]){ 2, 3 }, (Pint[]){ 4, 7, 10 },
		(Pint[]){ 1, 3, 6, 4, 1, 2, 5, 2, 6, 3 }, (Pint[]){ 1, 1, 1, 1, 1, 1, 1, 0, 1, 1 },
		INT(6), xs, ys, zs, NO_EXTRAS);
}

TEST(sets_share_vertices_and_pass_from_fortran_to_c_and_back_in)
{
	put_sets();

	Pelem_data data = *content_of(PELEM_SET_OF_FILL_AREA_SET3_DATA);

	assert_int_equal(data.sofas3.vlist[0].lists[1].ints[2], 4);
	pset_of_fill_area_set3_data(data.sofas3.fflag, data.sofas3.eflag, data.sofas3.vflag,
				    data.sofas3.colr_model, data.sofas3.num_sets,
				    &data.sofas3.fdata, data.sofas3.edata, data.sofas3.vlist,
				    &data.sofas3.vdata);
	assert_int_equal(trace(), 2);
	for (size_t i = 0; i < 2; i++) {
		const struct mesh *mesh = traced.meshes[i];
		size_t end = facet_end(mesh, 0);

		assert_near(facet_cross(mesh, 0, end).z / 2, 15 - 2.5, 1e-9);
		assert_near(triangle_cross(mesh, end).z / 2, 5, 1e-9);
		assert_color(mesh->facet_colors[end], 0, 255, 0);
	}
}

static void put_polylines(void)
{
	Pptco3 points[] = { { { 0, 0, 0 }, { .ind = 2 } },
			    { { 1, 0, 0 }, { .ind = 3 } },
			    { { 3, 0, 0 }, { .ind = 4 } } };
	Pline_vdata_list3 lists[] = { { 1, { .ptcolrs = points } }, { 3, { .ptcolrs = points } } };

	ppolyline_set3_data(PVERT_COORD_COLOUR, PINDIRECT, 2, lists);
}

TEST(the_polylines_of_a_set_are_not_joined_and_keep_their_colours)
{
	put_polylines();

	Pline_vdata_list3 second = content_of(PELEM_POLYLINE_SET3_DATA)->plsd3.vdata[1];

	assert_int_equal(second.vertex_data.ptcolrs[2].colr.ind, 4);
	assert_int_equal(trace(), 1);
	assert_int_equal(traced.meshes[0]->primitive_count, 2);
	assert_near(line_length(traced.meshes[0]), 3, 0);
	assert_color(traced.meshes[0]->colors[mesh_index(traced.meshes[0], 3)], 0, 0, 255);
}

TEST(the_geometric_normal_comes_from_the_first_three_points_not_in_line)
{
	Pfacet_vdata_list3 lists[] = { { 3, { grid } }, { 4, { grid + 2 } } };
	Pvec3 normal;
	Pint error;

	pcomp_fill_area_set_gnorm(PVERT_COORD, 1, lists, &error, &normal);
	assert_int_equal(error, PE_DEGEN_FAS);
	pcomp_fill_area_set_gnorm(PVERT_COORD, 2, lists, &error, &normal);
	assert_int_equal(error, 0);
	assert_near(normal.delta_z, -1, 0);
}

static void put_arc(void)
{
	const Pfloat w = (Pfloat)M_SQRT1_2;
	Ppoint4 points[] = { { 1, 0, 0, 1 }, { w, w, 0, w }, { 0, 1, 0, 1 } };

	pnuni_bsp_curv(3, &(Pfloat_list){ 6, (Pfloat[]){ 0, 0, 0, 1, 1, 1 } }, PRATIONAL,
		       &(Ppoint_list34){ 3, { .point4d = points } }, 0, 0.5F);
}

TEST(a_curve_is_smooth_by_default_and_measured_in_the_world_when_asked)
{
	put_arc();
	assert_near(content_of(PELEM_NUNI_BSP_CURVE)->nurb_curve.cpts.points.point4d[1].w,
		    M_SQRT1_2, 1e-7);
	pset_local_tran((Pmatrix){ { 100, 0, 0 }, { 0, 100, 0 }, { 0, 0, 1 } }, PTYPE_REPLACE);
	pset_curve_approx(PCURV_CHORDAL_SIZE_WC, 1);
	put_arc();
	assert_int_equal(trace(), 2);
	assert_near(line_length(traced.meshes[0]), M_PI / 4, 3e-4);
	assert_in_range(traced.meshes[1]->primitive_count, 79, 2 * 79);
}

/* The square from 0 to 2, trimmed to the triangle below its diagonal. */
static void put_surface(void)
{
	Pint ints[] = { 1, 1, PEDGE_ON, PCURV_WS_DEP, PNON_RATIONAL, 2, 6, 4 };
	Pfloat reals[] = { 0, 0, 3, 0, 0, 1, 2, 3, 3, 0, 0, 1, 0, 1, 1, 0, 0 };
	char lines[20 * DATA_RECORD_LINE];
	Pint line_count;

	assert_int_equal(data_record_pack(&(struct data_record){ .int_count = 8,
								 .real_count = 17,
								 .ints = ints,
								 .reals = reals },
					  20, &line_count, lines),
			 0);
	pbss3_(INT(2), INT(2), INT(4), INT(4), unit_knots, unit_knots, INT(1), INT(2), INT(2),
	       (Pfloat[]){ 0, 2, 0, 2 }, (Pfloat[]){ 0, 0, 2, 2 }, zs, NULL, &line_count, lines);
}

TEST(a_trimmed_surface_passes_from_fortran_to_c_and_has_isoparametric_curves)
{
	pset_para_surf_characs(PSC_ISOPARAMETRIC_CURVES,
			       &(Ppara_surf_characs){ .psc_3 = { PCP_UNIFORM, 3, 0 } });
	put_surface();

	Pelem_data data = *content_of(PELEM_NUNI_BSP_SURF);

	pnuni_bsp_surf(2, 2, &data.nurb_surf.uknots, &data.nurb_surf.vknots,
		       data.nurb_surf.rationality, &data.nurb_surf.grid,
		       data.nurb_surf.num_trim_loops, data.nurb_surf.trim_loops);
	assert_int_equal(trace(), 4);
	for (size_t i = 0; i < 4; i += 2) {
		assert_near(surface_area(traced.meshes[i]), 2, 1e-6);
		assert_near(line_length(traced.meshes[i + 1]), 0.5 + 1 + 1.5 + 2 + 2, 1e-6);
	}
}

TEST(a_surface_of_too_high_an_order_is_not_drawn_and_says_so)
{
	Pfloat knots[66];
	Ppoint3 points[66];
	char log[256] = "";
	int real_log = dup(STDERR_FILENO), file = memfd_create("log", 0);

	for (int i = 0; i < 66; i++) {
		knots[i] = i < 33 ? 0 : 1;
		points[i] = (Ppoint3){ (Pfloat)(i % 33), knots[i], 0 };
	}
	pnuni_bsp_surf(33, 2, &(Pfloat_list){ 66, knots }, &(Pfloat_list){ 4, unit_knots },
		       PNON_RATIONAL, &(Ppoint_grid34){ { 33, 2 }, { .point3d = points } }, 0,
		       NULL);
	dup2(file, STDERR_FILENO);

	size_t drawn = trace();

	dup2(real_log, STDERR_FILENO);
	assert_int_equal(drawn, 0);
	assert_true(pread(file, log, sizeof(log) - 1, 0) > 0);
	assert_non_null(strstr(log, "has an order over 32"));
	close(file);
	close(real_log);
}

static Pint curve_refusal(Pint order, Pfloat_list knots, Pfloat weight, Pfloat limit)
{
	Ppoint4 points[] = { { 0, 0, 0, 1 }, { 1, 0, 0, weight } };

	pnuni_bsp_curv(order, &knots, PRATIONAL, &(Ppoint_list34){ 2, { .point4d = points } }, 0,
		       limit);
	return refusal();
}

TEST(bad_arguments_are_refused_with_their_errors)
{
	Pfloat_list knots = { 4, unit_knots };
	Pfacet_vdata_list3 vertices = { 3, { grid } };
	Pint_list_list beyond = { 1, &(Pint_list){ 3, (Pint[]){ 0, 1, 3 } } };

	assert_int_equal(curve_refusal(0, knots, 1, 1), PE_ORDER_LT_1);
	assert_int_equal(curve_refusal(3, knots, 1, 1), PE_CTL_POINTS);
	assert_int_equal(curve_refusal(1, knots, 1, 1), PE_BAD_ORDER);
	assert_int_equal(curve_refusal(2, (Pfloat_list){ 4, (Pfloat[]){ 0, 0, 2, 1 } }, 1, 1),
			 PE_BAD_KNOTS);
	assert_int_equal(curve_refusal(2, knots, 1, 2), PE_BAD_PARAM_RANGE);
	assert_int_equal(curve_refusal(2, knots, 0, 1), PE_BAD_WEIGHT);
	pset_of_fill_area_set3_data(0, 0, 0, 0, 1, NULL, NULL, &beyond, &vertices);
	assert_int_equal(refusal(), PE_BAD_VERT_INDX);
	pfill_area_set3_data(0, 1, 0, 0, NULL, 1, &(Pedge_data_list){ 2, { NULL } }, &vertices);
	assert_int_equal(refusal(), PE_BAD_EDGE_FLAG);
	ptri_strip3_data(0, 4, 0, 3, NULL, &vertices.vertex_data);
	assert_int_equal(refusal(), PE_BAD_VERT_FLAG);
	ptri_strip3_data(PFACET_COLOUR, 0, 9, 3, NULL, &vertices.vertex_data);
	assert_int_equal(refusal(), PE_BAD_COLR_MODEL);
	ptri_strip3_data(PFACET_NORMAL, 0, 0, 3, NULL, &vertices.vertex_data);
	assert_int_equal(refusal(), PE_NULL_POINTER);
}

static void put_cells(void)
{
	Pcoval colors[] = { { .direct.rgb = { 1, 0, 0 } }, { .direct.rgb = { 0, 0, 1 } } };

	pcell_array3_plus(&(Pparal){ grid[0], grid[2], grid[4] }, &(Pint_size){ 2, 1 }, PMODEL_RGB,
			  colors);
}

static void damage(struct draft *draft, struct random *random)
{
	static const Pint ints[] = { -1, 0, 1, 2, 3, 4, 5, 6, INT32_MAX, INT32_MIN };
	static const Pfloat reals[] = { 0, 1, -1, 0.5F, 2, 3e38F, -3e38F, 1e-40F };

	if (random_one_in(random, 2))
		draft->ints.items[random_below(random, draft->ints.count)] =
			ints[random_below(random, ARRAY_LENGTH(ints))];
	for (uint32_t count = random_below(random, 4); count > 0; count--)
		draft->reals.items[random_below(random, draft->reals.count)] =
			reals[random_below(random, ARRAY_LENGTH(reals))];
	draft->ints.count -= random_one_in(random, 20);
	draft->reals.count -= random_one_in(random, 20);
}

static void assert_sound(const struct mesh *mesh)
{
	assert_true(phigs_all_finite(&mesh->positions->x, 3 * (size_t)mesh->vertex_count));
	assert_true(!mesh->normals ||
		    phigs_all_finite(&mesh->normals->x, 3 * (size_t)mesh->vertex_count));
	for (size_t i = 0; i < (size_t)mesh->primitive_count * mesh->kind; i++)
		assert_true(mesh_index(mesh, i) < mesh->vertex_count);
}

/* As from a damaged archive. */
TEST(damaged_values_are_refused_or_give_sound_meshes)
{
	static void (*const makers[])(
		void) = { put_area_set, put_quadrilaterals, put_sets, put_polylines,
			  put_arc,	put_surface,	    put_cells };
	struct random random = { .seed = 5 };
	size_t accepted = 0, rounds = 7000;

	for (size_t round = 0; round < rounds; round++) {
		struct element element;
		struct draft copy = { 0 };

		makers[round % ARRAY_LENGTH(makers)]();

		struct element_reader reader = structure_read(phigs.open_structure, 0);

		assert_true(element_next(&reader, &element));

		struct fields fields = record_fields(&element.record);
		Pelem_type type = element_phigs_type(&element);

		draft_ints(&copy, fields.ints, (int64_t)fields.int_count);
		draft_reals(&copy, fields.reals, (int64_t)fields.real_count);
		damage(&copy, &random);
		fields = draft_fields(&copy);
		if (element_make(type, &fields, &element) == 0) {
			accepted++;
			element_put(&element);
			content_of(type);
		}
		for (size_t i = trace(); i > 0; i--)
			assert_sound(traced.meshes[i - 1]);
		draft_finish(&copy);
	}
	assert_in_range(accepted, rounds / 4, rounds * 3 / 4);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		DRAWN_TEST(a_facet_faces_the_way_of_its_normal_and_keeps_its_data),
		DRAWN_TEST(each_quadrilateral_is_a_facet_with_its_colour_from_the_table),
		DRAWN_TEST(a_concave_quadrilateral_is_cut_along_its_inner_diagonal),
		DRAWN_TEST(fortran_strips_and_meshes_show_only_their_flagged_edges),
		DRAWN_TEST(sets_share_vertices_and_pass_from_fortran_to_c_and_back_in),
		DRAWN_TEST(the_polylines_of_a_set_are_not_joined_and_keep_their_colours),
		DRAWN_TEST(the_geometric_normal_comes_from_the_first_three_points_not_in_line),
		DRAWN_TEST(a_curve_is_smooth_by_default_and_measured_in_the_world_when_asked),
		DRAWN_TEST(a_trimmed_surface_passes_from_fortran_to_c_and_has_isoparametric_curves),
		DRAWN_TEST(a_surface_of_too_high_an_order_is_not_drawn_and_says_so),
		DRAWN_TEST(bad_arguments_are_refused_with_their_errors),
		DRAWN_TEST(damaged_values_are_refused_or_give_sound_meshes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
