/* Initializing input devices, asking about them, and the errors of both. */
#include "support/operator.h"
#include "support/test.h"

static const Plimit area = { 10, 20, 30, 40 };
static const Plimit3 volume = { 1, 2, 3, 4, 0.25F, 0.5F };

static Pstore store;
static Pint error, view, pet;
static Pop_mode mode;
static Pecho_switch echo;

#define assert_refused(call, number)                     \
	do {                                             \
		call;                                    \
		assert_int_equal(claim_error(), number); \
	} while (0)

TEST(a_call_on_the_wrong_device_or_in_the_wrong_mode_is_refused)
{
	Pin_status status = PIN_STATUS_OK;
	Pfloat value = 0;

	assert_refused(preq_val(2, 1, &status, &value), 54);
	assert_int_equal(status, PIN_STATUS_NONE);
	assert_refused(preq_val(WS, 0, &status, &value), 250);
	assert_refused(preq_val(WS, 1, NULL, &value), PE_NULL_POINTER);
	assert_refused(pflush_events(WS, PIN_NONE, 1), 250);
	assert_refused(psample_val(WS, 1, &value), 252);
	assert_refused(pget_val(&value), 259);
	assert_refused(pset_val_mode(WS, 1, (Pop_mode)3, PSWITCH_ECHO), 2202);
	assert_refused(pset_pick_filter(WS, 1, NULL), PE_NULL_POINTER);
	assert_refused(preq_pick(WS, 1, -1, &status, &(Ppick_path){ 0 }), 2201);
	pset_val_mode(WS, 1, POP_EVENT, PSWITCH_ECHO);
	assert_refused(preq_val(WS, 1, &status, &value), 251);
	assert_refused(pinit_val(WS, 1, 0, 1, &area, &(Pval_data){ .high = 1 }), 251);
	pclose_ws(WS);
	assert_refused(pawait_event(0, &view, &(Pin_class){ 0 }, &view), 3);
}

TEST(a_bad_setup_is_refused_and_changes_nothing)
{
	const Pval_data range = { .low = 2, .high = 3 };
	const Pstroke_data buffer = { .in_buf_size = 1, .init_pos = 1 };
	const Pstring_data line = { .in_buf_size = 2, .init_pos = 1 };
	Ppoint points[2] = { { 0, 0 }, { NAN, 0 } };
	Pval_data *data = NULL;
	Plimit limits;
	Pfloat value = 0;

	assert_refused(pinit_val(WS, 1, 2, 1, &(Plimit){ 0, 200.0001F, 0, 1 }, &range), 0);
	assert_refused(pinit_val(WS, 1, 2.5F, 99, &area, &range), 253);
	assert_refused(pinit_val(WS, 1, 2, 1, &(Plimit){ 5, 5, 0, 1 }, &range), 254);
	assert_refused(pinit_val(WS, 1, 2, 1, &(Plimit){ 0, 201, 0, 1 }, &range), 255);
	assert_refused(pinit_val(WS, 1, 2, 1, &area, &(Pval_data){ .low = 2, .high = 2 }), 260);
	assert_refused(pinit_val(WS, 1, 4, 1, &area, &range), 261);
	assert_refused(pinit_val(WS, 1, 2, 1, NULL, &range), PE_NULL_POINTER);
	assert_refused(pinit_loc(WS, 1, -1, points, 1, &area, NULL), 114);
	assert_refused(pinit_loc(WS, 1, 0, &points[1], 1, &area, NULL), 261);
	assert_refused(pinit_loc(WS, 1, 0, points, 4, &area, NULL), PE_NULL_POINTER);
	points[1].x = 0;
	assert_refused(pinit_stroke(WS, 1, 0, &(Ppoint_list){ 2, points }, 1, &area, &buffer), 262);
	assert_refused(pinit_stroke(WS, 1, 0, &(Ppoint_list){ 1 << 30, points }, 1, &area, &buffer),
		       262);
	/* Reading it back would put its terminator past the buffer. */
	assert_refused(pinit_string(WS, 1, "ab", 1, &area, &line), 263);
	assert_refused(pinit_choice(WS, 1, PIN_STATUS_OK, 10, 1, &area, NULL), 261);
	assert_refused(pinit_choice(WS, 1, PIN_STATUS_OK, 1, 3, &area,
				    &(Pchoice_data){ .pets.pet_r3.num_strings = -1 }),
		       260);

	pcreate_store(&error, &store);
	pinq_val_st(WS, 1, store, &error, &mode, &echo, &value, &pet, &limits, &data);
	assert_int_equal(error, 0);
	assert_int_equal(pet, 1);
	assert_near(value, 2.5, 0);
	assert_near(data->high, 3, 0);
	assert_memory_equal(&limits, &area, sizeof(area));
	pdel_store(store);
}

TEST(the_two_forms_of_a_stroke_share_one_state)
{
	Ppoint points[] = { { 1, 2 }, { 3, 4 } };
	Pstroke_data flat = { .in_buf_size = 1 << 20, .init_pos = 3, .time_interval = 7 };
	Ppoint_list3 *stroke = NULL;
	Pstroke_data3 *data = NULL;
	Plimit3 limits;

	flat.pets.pet_r4.line_attrs.bundle.colr_ind = 6;
	pinit_stroke3(WS, 2, 0, &(Ppoint_list3){ 0 }, 1, &volume,
		      &(Pstroke_data3){ .in_buf_size = 1, .init_pos = 1 });
	pinit_stroke(WS, 2, 5, &(Ppoint_list){ 2, points }, 4, &area, &flat);
	pset_stroke_mode(WS, 2, POP_SAMPLE, PSWITCH_NO_ECHO);
	pcreate_store(&error, &store);
	pinq_stroke_st3(WS, 2, PINQ_SET, store, &error, &mode, &echo, &view, &stroke, &pet, &limits,
			&data);
	assert_int_equal(error, 0);
	assert_true(mode == POP_SAMPLE && echo == PSWITCH_NO_ECHO && view == 5 && pet == 4);
	assert_int_equal(stroke->num_points, 2);
	assert_memory_equal(&stroke->points[1], &((Ppoint3){ 3, 4, 0 }), sizeof(Ppoint3));
	assert_memory_equal(&limits, &((Plimit3){ 10, 20, 30, 40, 0.25F, 0.5F }), sizeof(limits));
	assert_int_equal(data->in_buf_size, 4096);
	assert_near(data->time_interval, 7, 0);
	assert_int_equal(data->pets.pet_r4.line_attrs.bundle.colr_ind, 6);
	pdel_store(store);
}

TEST(a_picks_state_can_be_given_straight_back)
{
	Ppick_path_elem steps[] = { { 1, 2, 3 }, { 4, 5, 6 } };
	Pint names[] = { 9, 3 };
	Pin_status status = PIN_STATUS_NONE;
	Ppath_order order = PORDER_TOP_FIRST;
	Pfilter *filter = NULL;
	Ppick_path *path = NULL;
	Ppick_data *data = NULL;
	Plimit limits;

	pcreate_store(&error, &store);
	pset_pick_filter(WS, 1, &(Pfilter){ .excl_set = { 2, names } });
	pinq_pick_st(WS, 1, PINQ_SET, store, &error, &mode, &echo, &filter, &status, &path, &pet,
		     &limits, &data, &order);
	pinit_pick(WS, 1, status, path, pet, &limits, data, order);
	pinit_pick(WS, 1, PIN_STATUS_OK, &(Ppick_path){ 2, steps }, pet, &limits, data,
		   PORDER_BOTTOM_FIRST);
	pinq_pick_st(WS, 1, PINQ_SET, store, &error, &mode, &echo, &filter, &status, &path, &pet,
		     &limits, &data, &order);
	assert_true(error == 0 && status == PIN_STATUS_OK && order == PORDER_BOTTOM_FIRST);
	assert_memory_equal(path->path_list, steps, sizeof(steps));
	assert_int_equal(filter->incl_set.num_ints, 0);
	assert_memory_equal(filter->excl_set.ints, ((Pint[]){ 3, 9 }), sizeof(names));
	pdel_store(store);
}

TEST(every_default_is_a_setup_that_is_accepted)
{
	Pint_list *pets = NULL;
	Pval_data3 *range = NULL;
	Pchoice_data3 *menu = NULL;
	Pstring_data3 *line = NULL;
	Plimit3 limits;
	Pnum_in counts;
	Pfloat value = 0;
	Pint most = 0;

	pcreate_store(&error, &store);
	pinq_num_avail_in(PWST_HEADLESS, &error, &counts);
	for (Pint n = 1; n <= counts.val; n++) {
		pinq_def_val_data3(PWST_HEADLESS, n, store, &error, &value, &pets, &limits, &range);
		pinit_val3(WS, n, value, pets->ints[pets->num_ints - 1], &limits, range);
	}
	for (Pint n = 1; n <= counts.choice; n++) {
		pinq_def_choice_data3(PWST_HEADLESS, n, store, &error, &most, &pets, &limits,
				      &menu);
		pinit_choice3(WS, n, PIN_STATUS_OK, 1, pets->ints[0], &limits, menu);
	}
	pinq_def_string_data3(PWST_HEADLESS, 1, store, &error, &most, &pets, &limits, &line);
	pinit_string3(WS, 1, "", pets->ints[0], &limits, line);
	assert_int_equal(error | claim_error(), 0);
	assert_true(most >= line->in_buf_size && line->in_buf_size >= 72);
	pinq_def_string_data3(PWST_HEADLESS, counts.string + 1, store, &error, &most, &pets,
			      &limits, &line);
	assert_int_equal(error, 250);
	pinq_def_string_data3(-1, 1, store, &error, &most, &pets, &limits, &line);
	assert_int_equal(error, 52);
	pdel_store(store);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		OPERATOR_TEST(a_call_on_the_wrong_device_or_in_the_wrong_mode_is_refused),
		OPERATOR_TEST(a_bad_setup_is_refused_and_changes_nothing),
		OPERATOR_TEST(the_two_forms_of_a_stroke_share_one_state),
		OPERATOR_TEST(a_picks_state_can_be_given_straight_back),
		OPERATOR_TEST(every_default_is_a_setup_that_is_accepted),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
