/* Archives as a program uses them, and what a kill or a full disk leaves of them. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "import/import.h"
#include "phigs/element.h"
#include "phigs/state.h"
#include "scene/traverse.h"
#include "support/labels.h"
#include "support/program.h"
#include "support/random.h"
#include "support/test.h"

static bool keeps_disk_copy;

/* Stands in for the disk, which makes the tests quick. A power cut would leave the file "disk". */
int fdatasync(int fildes)
{
	char bytes[1024];

	if (!keeps_disk_copy)
		return 0;

	ssize_t size = pread(fildes, bytes, sizeof(bytes), 0);
	FILE *disk = size >= 0 ? fopen("disk", "w") : NULL;

	if (!disk)
		return -1;
	fwrite(bytes, 1, (size_t)size, disk);
	return fclose(disk);
}

static off_t size_of(const char *name)
{
	struct stat status;

	assert_int_equal(stat(name, &status), 0);
	return status.st_size;
}

/* Makes the central store hold just what the file does. */
static void reload(const char *name)
{
	pdel_all_structs();
	popen_ar_file(9, name);
	pret_all_structs(9);
	pclose_ar_file(9);
	assert_int_equal(take_error(), 0);
}

TEST(opening_gives_the_standard_errors)
{
	pclose_ar_file(1);
	assert_int_equal(take_error(), PE_NOT_AROP);
	popen_ar_file(1, "no/such/folder");
	assert_int_equal(take_error(), PE_AR_CANT_OPEN);
	popen_ar_file(1, ".");
	assert_int_equal(take_error(), PE_AR_CANT_OPEN);
	write_text("notes", "Not an archive.\n");
	popen_ar_file(1, "notes");
	assert_int_equal(take_error(), PE_BAD_AR);
	assert_int_equal(size_of("notes"), 16);
	for (Pint id = 0; id <= MAX_OPEN_ARCHIVES; id++) {
		popen_ar_file(id, "empty");
		assert_int_equal(take_error(), id < MAX_OPEN_ARCHIVES ? 0 : PE_MAX_AR);
	}
	popen_ar_file(1, "other");
	assert_int_equal(take_error(), PE_DUP_AR_ID);
	par_all_structs(99);
	assert_int_equal(take_error(), PE_AR_NOT_OPEN);
	par_structs(1, NULL);
	assert_int_equal(take_error(), PE_NULL_POINTER);
}

TEST(conflicts_are_resolved_as_the_flags_say)
{
	build(1, "1");
	popen_ar_file(1, "conflicts");
	par_structs(1, INTS(1, 5));
	assert_int_equal(take_error(), PE_IGNORE_STRUCTS);
	build(1, "10 11");
	build(2, "20");
	pset_conf_res(PRES_ABANDON, PRES_ABANDON);
	par_all_structs(1);
	assert_int_equal(take_error(), PE_NAME_CONFLICT);
	pret_structs(1, INTS(7, 1));
	assert_int_equal(take_error(), PE_NAME_CONFLICT);
	assert_holds(7, "none");
	pset_conf_res(PRES_MAINTAIN, PRES_UPD);
	par_all_structs(1);
	popen_struct(1);
	pret_structs(1, INTS(7, 1));
	assert_int_equal(take_error(), PE_AR_NO_STRUCT_EMPTY);
	assert_holds(7, "");
	plabel(2);
	assert_holds(1, "1 2");
	pclose_struct();
	reload("conflicts");
	assert_holds(1, "1");
	assert_holds(2, "20");
}

TEST(an_archive_may_hold_part_of_a_network)
{
	Pelem_ref_list_list *paths;
	Pint ids[4], total, error;

	build(1, "x2 x3");
	build(2, "x4");
	build(8, "8");
	popen_ar_file(1, "partial");
	par_struct_nets(1, INTS(1));
	pdel_struct_nets_ar(1, INTS(2, 8));
	assert_int_equal(take_error(), PE_AR_NO_STRUCT);
	pclose_ar_file(1);
	popen_ar_file(1, "partial");
	pret_struct_ids(1, 4, 0, &(Pint_list){ 0, ids }, &total);
	assert_int_equal(total, 2);
	assert_memory_equal(ids, INTS(1, 3)->ints, 2 * sizeof(Pint));
	pret_paths_descs(1, 1, PORDER_TOP_FIRST, 0, answers, &paths);
	assert_string_equal(text_of_paths(paths->elem_ref_lists, paths->num_elem_ref_lists),
			    "1:1 2:0, 1:2 3:0");
	for (Pint expected = 2; expected > 0; expected--) {
		pinq_conf_structs_net(1, 1, PNET_AR, 0, 0, &error, &(Pint_list){ 0 }, &total);
		assert_int_equal(total, expected);
		pdel_struct(3);
	}
	build(1, "x3");
	pinq_conf_structs_net(1, 1, PNET_AR, 0, 0, &error, &(Pint_list){ 0 }, &total);
	assert_int_equal(total, 2);
	for (Pint expected = 2; expected > 0; expected--) {
		pinq_conf_structs_net(1, 1, PNET_CSS, 0, 0, &error, &(Pint_list){ 0 }, &total);
		assert_int_equal(total, expected);
		pempty_struct(1);
	}
	reload("partial");
	assert_holds(2, "");
	assert_holds(4, "none");
}

#define LISTED_IDS 37

/* In the archive, structure 1 stays, and executes 3 and 6. */
static bool is_archived[LISTED_IDS + 1];

static bool should_conflict(int query, Pint id)
{
	const struct structure *structure = store_find(phigs.store, id);
	bool is_executed = false;

	if (!structure || !is_archived[id])
		return false;
	FOR_EACH_CALLER (caller, structure)
		is_executed |= structure_id(caller->parent) == 1;
	return query == 0 || id == 1 || (query == 1 ? id == 3 || id == 6 : is_executed);
}

static void assert_conflicts(int query)
{
	Pint ids[LISTED_IDS], error, total, count = 0;
	Pint_list list = { 0, ids };

	if (query == 0)
		pinq_all_conf_structs(1, LISTED_IDS, 0, &error, &list, &total);
	else
		pinq_conf_structs_net(1, 1, query == 1 ? PNET_AR : PNET_CSS, LISTED_IDS, 0, &error,
				      &list, &total);
	assert_int_equal(error, query == 2 && !store_find(phigs.store, 1) ? PE_BAD_STRUCT : 0);
	if (error)
		return;
	for (Pint id = 1; id <= LISTED_IDS; id++) {
		if (should_conflict(query, id))
			assert_int_equal(ids[count++], id);
	}
	assert_int_equal(total, count);
}

static void edit_at_random(struct random *dice)
{
	Pint id = 1 + (Pint)random_below(dice, LISTED_IDS);
	Pint other = 2 + (Pint)random_below(dice, LISTED_IDS - 1);

	switch (random_below(dice, 6)) {
	case 0:
		pempty_struct(id);
		break;
	case 1:
		pdel_struct(id);
		break;
	case 2:
		pchange_struct_id(MAX(id, 2), other);
		break;
	case 3:
		is_archived[other] |= store_find(phigs.store, other) != NULL;
		par_structs(1, INTS(other));
		take_error();
		break;
	case 4:
		is_archived[other] = false;
		pdel_structs_ar(1, INTS(other));
		take_error();
		break;
	default:
		popen_struct(1);
		pexec_struct(other);
		pclose_struct();
	}
}

TEST(the_list_of_conflicts_follows_edits_between_inquiries)
{
	struct random dice = { .seed = 1 };

	for (Pint id = LISTED_IDS; id > 0; id--) {
		is_archived[id] = id % 5 != 0;
		if (is_archived[id])
			pempty_struct(id);
	}
	build(1, "x3 x6");
	popen_ar_file(1, "conflicts");
	par_all_structs(1);
	for (int round = 0; round < 3000; round++) {
		for (uint64_t edits = random_below(&dice, 4); edits > 0; edits--)
			edit_at_random(&dice);
		assert_conflicts(0);
		assert_conflicts(1 + round / 250 % 2);
	}
}

static struct measurements measure(int64_t root)
{
	struct measurements measured;
	struct error error;

	assert_true(
		traverse_measure(&(struct network){ phigs.store, &root, 1 }, &measured, &error));
	return measured;
}

TEST(a_loaded_model_is_stored_once_and_shown_by_the_viewer)
{
	struct model model;
	struct error error;

	write_text("lid.obj", "o lid\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n");
	assert_true(import_file("lid.obj", &(struct import_options){ 0 }, &model, &error));
	store_absorb(phigs.store, model.store);
	popen_struct(1);
	pset_view_ind(5);
	element_put(&(struct element){ ELEMENT_EXECUTE, .structure = model.root });
	pclose_struct();
	pchange_struct_id(1, 2);
	build(1, "x2 x2");
	popen_ar_file(1, "lid");
	par_all_structs(1);

	off_t first = size_of("lid");

	par_all_structs(1);
	assert_true(size_of("lid") - first <= first - 24 - 4 * (off_t)sizeof(struct vec3f));
	pclose_ar_file(1);
	reload("lid");
	assert_null(store_find(phigs.store, model.root));
	assert_int_equal(structure_count(), 2);
	assert_int_equal(measure(1).triangles, 4);
	assert_near(measure(1).bounds.max.y, 3, 0);

	const struct outcome *info = program_run("info lid");

	assert_non_null(strstr(info->out, "triangles      4\n"));
	assert_non_null(strstr(info->out, "  lid\n"));
	assert_int_equal(program_run("render lid -o a.png --size 40x40 --color 1,0,0")->status, 0);
	assert_int_equal(program_run("render lid.obj -o b.png --size 40x40 --color 1,0,0")->status,
			 0);

	struct image archived = read_png("a.png"), original = read_png("b.png");

	assert_memory_equal(archived.pixels, original.pixels, sizeof(struct rgba8) * 40 * 40);
	free(archived.pixels);
	free(original.pixels);
}

TEST(the_viewer_says_what_is_wrong_with_an_archive)
{
	write_text("bad.VPA", "solid\n");
	assert_non_null(strstr(program_run("info bad.VPA")->err, "bad.VPA: byte 0: this is not"));
	assert_int_equal(program_run("info missing.vpa")->status, 1);
	assert_int_not_equal(access("missing.vpa", F_OK), 0);
	build(1, "x1");
	popen_ar_file(1, "loop");
	par_all_structs(1);
	assert_non_null(strstr(program_run("info loop")->err, "structure 1 executes itself"));
}

/* Structures 1 and 2 get the same label, and 2 some bulk. */
static void make_generation(Pint generation)
{
	static char bulk[30000];
	char label[16];

	snprintf(label, sizeof(label), "%d", generation);
	build(1, label);
	build(2, label);
	popen_struct(2);
	pappl_data(&(Pdata){ sizeof(bulk), bulk });
	pclose_struct();
}

static Pint generation_in(const char *name)
{
	char expected[32];

	reload(name);

	Pint generation = (Pint)strtol(elements_of(1), NULL, 10);

	snprintf(expected, sizeof(expected), "%d ?", generation);
	assert_holds(2, expected);
	return generation;
}

TEST(small_calls_append_and_waste_is_reclaimed)
{
	struct stat status;

	write_text("real", "");
	assert_int_equal(chmod("real", 0640), 0);
	assert_int_equal(symlink("real", "link"), 0);
	popen_ar_file(1, "link");
	for (Pint generation = 1; generation <= 40; generation++) {
		make_generation(generation);
		par_all_structs(1);
		assert_in_range(size_of("real"), 30000, 200000);
	}
	for (Pint id = 10; id < 2000; id++) {
		off_t before = size_of("real");

		build(id, "1");
		par_structs(1, INTS(id));
		assert_true(size_of("real") - before <= 64);
	}
	assert_int_equal(generation_in("real"), 40);
	assert_int_equal(structure_count(), 1992);
	pdel_all_structs_ar(1);
	pclose_ar_file(1);
	assert_int_equal(stat("real", &status), 0);
	assert_true(status.st_size < 64);
	assert_int_equal(status.st_mode & 0777, 0640);
}

/* Stands in for gfortran's FNUM: here a unit is its own descriptor. */
Pint unit_descriptor(const Pint *unit) __asm__("_gfortran_fnum_i4");
Pint unit_descriptor(const Pint *unit)
{
	return *unit;
}

void poparf_(const Pint *archive, const Pint *unit);

TEST(a_fortran_unit_finds_its_archive_after_a_rewrite_and_as_a_scratch_file)
{
	FILE *files[] = { fopen("unit", "w+"), tmpfile() };

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		assert_non_null(files[i]);
		poparf_(&(Pint){ 1 }, &(Pint){ fileno(files[i]) });
		for (Pint generation = 1; generation <= 9; generation++) {
			make_generation(generation);
			par_all_structs(1);
		}
		pclose_ar_file(1);
		pdel_all_structs();
		poparf_(&(Pint){ 1 }, &(Pint){ fileno(files[i]) });
		pret_all_structs(1);
		pclose_ar_file(1);
		assert_holds(1, "9");
		fclose(files[i]);
	}
}

static _Noreturn void write_until_killed(int progress, Pint generation)
{
	popen_ar_file(1, "killed");
	do {
		make_generation(++generation);
		par_all_structs(1);
	} while (!take_error() && write(progress, &generation, sizeof(generation)) > 0);
	_exit(1);
}

TEST(a_kill_loses_no_call_that_returned)
{
	struct random random = { .seed = 5 };
	Pint stored = 0, told = 0;

	for (int round = 0; round < 20; round++) {
		int ends[2], status;

		assert_int_equal(pipe(ends), 0);

		pid_t writer = fork();

		assert_true(writer >= 0);
		if (writer == 0)
			write_until_killed(ends[1], stored);
		close(ends[1]);
		assert_int_equal(read(ends[0], &told, sizeof(told)), sizeof(told));
		usleep(random_below(&random, 5000));
		kill(writer, SIGKILL);
		waitpid(writer, &status, 0);
		assert_true(WIFSIGNALED(status));
		while (read(ends[0], &told, sizeof(told)) > 0)
			continue;
		close(ends[0]);
		stored = generation_in("killed");
		assert_in_range(stored, told, told + 1);
	}
}

TEST(a_power_cut_loses_no_call_that_returned)
{
	keeps_disk_copy = true;
	popen_ar_file(1, "cut");
	build(1, "1");
	build(2, "2");
	par_all_structs(1);
	reload("disk");
	assert_holds(1, "1");
	pdel_structs_ar(1, INTS(1));
	keeps_disk_copy = false;
	reload("disk");
	assert_holds(1, "none");
	assert_holds(2, "2");
}

TEST(an_unfinished_transaction_is_passed_over_wherever_it_ends)
{
	keeps_disk_copy = true;
	build(1, "1");
	popen_ar_file(1, "torn");
	par_all_structs(1);

	off_t before = size_of("disk");

	build(1, "2 3 4");
	par_all_structs(1);
	keeps_disk_copy = false;
	assert_true(size_of("disk") > before + 1);
	for (off_t size = size_of("disk") - 1; size > before; size--) {
		assert_int_equal(truncate("disk", size), 0);
		reload("disk");
		assert_holds(1, "1");
	}
}

TEST(damage_is_noticed_in_an_archive_that_was_never_closed)
{
	build(1, "1");
	popen_ar_file(1, "unclosed");
	par_all_structs(1);
	assert_int_equal(truncate("unclosed", size_of("unclosed") - 1), 0);
	popen_ar_file(2, "unclosed");
	assert_int_equal(take_error(), PE_BAD_AR);
}

TEST(writing_fails_once_the_file_is_deleted_or_overwritten)
{
	build(1, "1");
	popen_ar_file(1, "deleted");
	popen_ar_file(2, "overwritten");
	par_all_structs(1);
	par_all_structs(2);
	assert_int_equal(unlink("deleted"), 0);
	write_text("overwritten", "notes");
	for (Pint archive = 1; archive <= 2; archive++) {
		par_all_structs(archive);
		assert_int_equal(take_error(), PE_AR_FULL);
	}
	assert_int_equal(size_of("overwritten"), 5);
}

TEST(a_rewrite_spares_another_file_that_has_taken_the_name)
{
	popen_ar_file(1, "name");
	for (Pint generation = 1; generation <= 9; generation++) {
		make_generation(generation);
		par_all_structs(1);
		if (generation == 1) {
			assert_int_equal(rename("name", "moved"), 0);
			write_text("name", "notes");
		}
	}
	pclose_ar_file(1);
	assert_int_equal(size_of("name"), 5);
	assert_int_equal(generation_in("moved"), 9);
}

/* A limit on the size of files fails a write part of the way, as a full disk does. */
TEST(a_full_disk_leaves_the_archive_as_it_was)
{
	struct rlimit usual;

	make_generation(1);
	popen_ar_file(1, "full");
	par_all_structs(1);
	make_generation(2);
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &usual);

	off_t size = size_of("full");

	for (rlim_t room = 0; room < 30000; room = 3 * room + 1) {
		setrlimit(RLIMIT_FSIZE, &(struct rlimit){ (rlim_t)size + room, usual.rlim_max });
		par_all_structs(1);
		setrlimit(RLIMIT_FSIZE, &usual);
		assert_int_equal(take_error(), PE_AR_FULL);
		assert_int_equal(size_of("full"), size);
	}
	pdel_all_structs();
	pret_all_structs(1);
	assert_holds(1, "1");
	assert_int_equal(generation_in("full"), 1);
	make_generation(3);
	par_all_structs(1);
	assert_int_equal(generation_in("full"), 3);
}

TEST(only_one_of_those_who_have_it_open_can_write)
{
	build(1, "1");
	popen_ar_file(1, "shared");
	popen_ar_file(2, "shared");
	par_all_structs(1);
	assert_int_equal(take_error(), 0);
	build(1, "2");
	par_all_structs(2);
	assert_int_equal(take_error(), PE_AR_FULL);
	pclose_ar_file(1);
	par_all_structs(2);
	assert_int_equal(take_error(), PE_AR_FULL);
	reload("shared");
	assert_holds(1, "1");
}

TEST(what_could_not_be_read_back_is_not_written)
{
	popen_struct(1);
	element_put(&(struct element){ ELEMENT_LINE_WIDTH, .real = INFINITY });
	popen_ar_file(1, "unfit");
	par_all_structs(1);
	assert_int_equal(take_error(), PE_AR_FULL);
	assert_int_equal(size_of("unfit"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LABELS_TEST(opening_gives_the_standard_errors),
		LABELS_TEST(conflicts_are_resolved_as_the_flags_say),
		LABELS_TEST(an_archive_may_hold_part_of_a_network),
		LABELS_TEST(the_list_of_conflicts_follows_edits_between_inquiries),
		LABELS_TEST(a_loaded_model_is_stored_once_and_shown_by_the_viewer),
		LABELS_TEST(the_viewer_says_what_is_wrong_with_an_archive),
		LABELS_TEST(small_calls_append_and_waste_is_reclaimed),
		LABELS_TEST(a_fortran_unit_finds_its_archive_after_a_rewrite_and_as_a_scratch_file),
		LABELS_TEST(a_kill_loses_no_call_that_returned),
		LABELS_TEST(a_power_cut_loses_no_call_that_returned),
		LABELS_TEST(an_unfinished_transaction_is_passed_over_wherever_it_ends),
		LABELS_TEST(damage_is_noticed_in_an_archive_that_was_never_closed),
		LABELS_TEST(writing_fails_once_the_file_is_deleted_or_overwritten),
		LABELS_TEST(a_rewrite_spares_another_file_that_has_taken_the_name),
		LABELS_TEST(a_full_disk_leaves_the_archive_as_it_was),
		LABELS_TEST(only_one_of_those_who_have_it_open_can_write),
		LABELS_TEST(what_could_not_be_read_back_is_not_written),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
