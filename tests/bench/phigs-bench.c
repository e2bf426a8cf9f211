/*
 * Usage: phigs-bench c|fortran CASE COUNT FILE
 * Times one case through libvitrine, and prints its figures as JSON. Set VITRINE_SIZE to 1920x1080.
 */
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/macros.h"
#include "bench/cases.h"
#include "phigs.h"
#include "vitrine.h"

#define FRAMES 12
#define PICKS_ACROSS 20
#define EDITS 200
#define TRIANGLE_SIZE (9 * sizeof(float))

static const struct calls fortran_calls = {
#define X(name, parameters) bench_##name##_,
	FOR_EACH_CALL(X)
#undef X
};

void require(bool succeeded, const char *cause)
{
	if (succeeded)
		return;
	fprintf(stderr, "phigs-bench: %s\n", cause ? cause : vitrine_error());
	exit(1);
}

double now_ms(void)
{
	struct timespec now;

	clock_gettime(getenv("BENCH_CPU_TIME") ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void report(const char *name, double value)
{
	printf("\"%s\": %.6g, ", name, value);
}

static int compare_doubles(const void *a, const void *b)
{
	double difference = *(const double *)a - *(const double *)b;

	return (difference > 0) - (difference < 0);
}

static double median(double *values, size_t count)
{
	qsort(values, count, sizeof(*values), compare_doubles);
	return values[count / 2];
}

static double bytes_in_use(void)
{
	struct mallinfo2 heap = mallinfo2();

	return (double)(heap.uordblks + heap.hblkhd);
}

/* A ribbed torus that fits in a ball of diameter 1. */
static void put_torus_point(float *point, int along, int around, int rings, int sides)
{
	double u = 2 * M_PI * (along % rings) / rings, v = 2 * M_PI * (around % sides) / sides;
	double tube = 0.13 + 0.01 * sin(24 * u) * cos(6 * v), reach = 0.35 + tube * cos(v);

	point[0] = (float)(reach * cos(u));
	point[1] = (float)(reach * sin(u));
	point[2] = (float)(tube * sin(v));
}

static float *make_triangles(int count)
{
	static const int steps[6][2] = {
		{ 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 }
	};
	int sides = CLAMP(count / 200, 3, 500), rings = (count + 2 * sides - 1) / (2 * sides);
	float *corners = malloc((size_t)count * TRIANGLE_SIZE);

	require(corners, "out of memory");
	for (int i = 0; i < 3 * count; i++)
		put_torus_point(corners + 3 * (size_t)i, i / 6 / sides + steps[i % 6][0],
				i / 6 % sides + steps[i % 6][1], rings, sides);
	return corners;
}

static void turn(double angle)
{
	const Pview_map3 map = { .win = { -0.5F, 0.5F, -0.5F, 0.5F },
				 .proj_vp = { 0, 1, 0, 1, 0, 1 },
				 .proj_ref_point = { 0, 0, 2 },
				 .back_plane = -1,
				 .front_plane = 1 };
	Pview_rep3 view = { .clip_limit = map.proj_vp };
	Pint error;

	protate_y((float)angle, &error, view.ori_matrix);
	peval_view_map_matrix3(&map, &error, view.map_matrix);
	pset_view_rep3(WORKSTATION, 1, &view);
}

void open_scene(void)
{
	const Plight_src_bundle light = {
		PLIGHT_DIRECTIONAL,
		.rec.directional = { { PMODEL_RGB, .val.general = { 1, 1, 1 } }, { 0, 0, -1 } }
	};

	popen_phigs(PDEF_ERR_FILE, PDEF_MEM_SIZE);
	popen_ws(WORKSTATION, NULL, phigs_ws_type_x_tool);
	pset_disp_upd_st(WORKSTATION, PDEFER_WAIT, PMODE_NIVE);
	pset_hlhsr_mode(WORKSTATION, PHIGS_HLHSR_MODE_ZBUFF);
	pset_light_src_rep(WORKSTATION, 1, &light);
	turn(0);
	popen_struct(SCENE);
	pset_view_ind(1);
	pset_hlhsr_id(PHIGS_HLHSR_ID_ON);
	pset_int_style(PSTYLE_SOLID);
	pset_refl_eqn(PREFL_AMB_DIFF);
	pset_light_src_state(&(Pint_list){ 1, (Pint[]){ 1 } }, &(Pint_list){ 0, NULL });
	pexec_struct(MODEL);
	pclose_struct();
	ppost_struct(WORKSTATION, SCENE, 0);
}

double time_reading(void)
{
	struct vitrine_picture picture;
	double start = now_ms();

	require(vitrine_read_picture(WORKSTATION, &picture), NULL);
	free(picture.pixels);
	return now_ms() - start;
}

static void time_frames(const struct job *job, double start)
{
	double frames[FRAMES];

	job->calls->update();
	time_reading();
	report("first_frame_ms", now_ms() - start);
	for (int i = 0; i < FRAMES; i++) {
		start = now_ms();
		turn(2 * M_PI * (i + 1) / FRAMES);
		job->calls->update();
		time_reading();
		frames[i] = now_ms() - start;
		/* Reading again draws nothing, and so gives the time that is not the frame's. */
		frames[i] -= time_reading();
	}
	report("frame_ms", median(frames, FRAMES));
}

static void case_write_stl(const struct job *job)
{
	float *corners = make_triangles(job->count);
	FILE *file = fopen(job->file, "we");
	static const char zeroes[80];

	require(file, "cannot create the STL file");
	fwrite(zeroes, 80, 1, file);
	fwrite(&job->count, 4, 1, file);
	for (int i = 0; i < job->count; i++) {
		fwrite(zeroes, 12, 1, file);
		fwrite(corners + 9 * (size_t)i, TRIANGLE_SIZE, 1, file);
		fwrite(zeroes, 2, 1, file);
	}
	require(!ferror(file) && fclose(file) == 0, "cannot write the STL file");
	free(corners);
}

static void case_stl(const struct job *job)
{
	double start = now_ms();

	open_scene();
	require(vitrine_load_model(job->file, MODEL, 0, NULL), NULL);
	time_frames(job, start);
}

static void case_fill_areas(const struct job *job)
{
	float *corners = make_triangles(job->count);
	double start = now_ms();

	open_scene();

	double before = bytes_in_use();

	job->calls->add_fill_areas(&job->count, corners);
	report("bytes_each", (bytes_in_use() - before) / job->count);
	free(corners);
	time_frames(job, start);
}

static void case_pick(const struct job *job)
{
	int hits = 0, depth = 0;

	case_fill_areas(job);

	double start = now_ms();

	job->calls->pick(&(int){ 0 }, &(int){ 0 }, &depth);
	/* The first pass builds whatever index the picks need. */
	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0; i < PICKS_ACROSS * PICKS_ACROSS; i++) {
			int x = 420 + 1080 * (i % PICKS_ACROSS) / PICKS_ACROSS;
			int y = 1080 * (i / PICKS_ACROSS) / PICKS_ACROSS;

			job->calls->pick(&x, &y, &depth);
			hits += depth > 0;
		}
		if (pass == 0)
			report("index_ms", now_ms() - start);
		else
			report("pick_ms", (now_ms() - start) / (PICKS_ACROSS * PICKS_ACROSS));
		start = now_ms();
	}
	require(hits > PICKS_ACROSS * PICKS_ACROSS / 2, "most picks missed the model");
}

/* Nothing is read, so nothing is drawn. */
static void case_network(const struct job *job)
{
	open_scene();
	job->calls->add_parts(&job->count);

	double start = now_ms();

	job->calls->update();
	report("whole_ms", now_ms() - start);
	for (int is_color = 0; is_color < 2; is_color++) {
		start = now_ms();
		for (int i = 0; i < EDITS; i++) {
			int part = FIRST_PART + (int)((int64_t)job->count * i / EDITS);

			if (is_color)
				job->calls->color_part(&part, &(int){ 1 + (part + 2) % 7 });
			else
				job->calls->move_part(&part, &(float){ -0.25F });
			job->calls->update();
		}
		report(is_color ? "color_ms" : "matrix_ms", (now_ms() - start) / EDITS);
	}
}

static void case_editing(const struct job *job)
{
	float *corners = make_triangles(job->count);
	double middle[EDITS], scattered[EDITS];
	const int run = 500;

	popen_phigs(PDEF_ERR_FILE, PDEF_MEM_SIZE);
	job->calls->add_fill_areas(&job->count, corners);
	free(corners);
	for (int i = 0; i < EDITS; i++) {
		double start = now_ms();

		job->calls->insert_and_delete(&(int){ job->count / 2 + i }, &run);
		middle[i] = now_ms() - start;
		start = now_ms();
		for (int64_t j = (int64_t)i * run; j < (int64_t)(i + 1) * run; j++)
			job->calls->insert_and_delete(&(int){ (int)(j * 618031 % job->count) },
						      &(int){ 1 });
		scattered[i] = now_ms() - start;
	}
	report("middle_ns", median(middle, EDITS) * 1e6 / (2 * run));
	report("scattered_ns", median(scattered, EDITS) * 1e6 / (2 * run));
}

static void case_canvas(const struct job *job)
{
	struct vitrine_canvas *canvas = vitrine_canvas_create(1000, 1000);

	require(canvas, NULL);
	vitrine_canvas_show(canvas);

	double start = now_ms();

	for (int i = 0; i < job->count; i++)
		vitrine_canvas_draw_rgb(canvas, i % 1000, i / 1000 % 1000, i & 255, 128, 0);
	report("pixel_ns", (now_ms() - start) * 1e6 / job->count);
	require(vitrine_canvas_destroy(canvas), NULL);
}

static const struct bench_case {
	const char *name;
	void (*run)(const struct job *job);
} cases[] = { { "write-stl", case_write_stl },
	      { "stl", case_stl },
	      { "fill-areas", case_fill_areas },
	      { "pick", case_pick },
	      { "network", case_network },
	      { "editing", case_editing },
	      { "canvas", case_canvas },
#define X(name) { #name, case_##name },
	      FOR_EACH_FEATURE(X)
#undef X
};

static void stop_on_error(Pint error, Pint function, const char *file)
{
	perr_log(error, function, file);
	exit(1);
}

int main(int argc, char **argv)
{
	const struct bench_case *chosen = NULL;
	struct rusage usage = { 0 };
	Perr_handler previous;

	for (size_t i = 0; argc == 5 && i < ARRAY_LENGTH(cases); i++)
		chosen = strcmp(argv[2], cases[i].name) == 0 ? &cases[i] : chosen;
	require(chosen, "usage: phigs-bench c|fortran CASE COUNT FILE");
	pset_err_hand(stop_on_error, &previous);
	printf("{");
	chosen->run(&(struct job){ strcmp(argv[1], "c") == 0 ? &c_calls : &fortran_calls,
				   (int)strtol(argv[3], NULL, 10), argv[4] });
	getrusage(RUSAGE_SELF, &usage);
	printf("\"peak_rss_mb\": %ld}\n", usage.ru_maxrss / 1024);
	return 0;
}
