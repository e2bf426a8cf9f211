#include "support/imported.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "scene/traverse.h"
#include "support/test.h"

#define MAX_SEED_SIZE 16384

static struct imported latest;

void bytes_print(struct bytes *bytes, const char *format, ...)
{
	va_list values;
	char *text;

	va_start(values, format);

	int length = vasprintf(&text, format, values);

	va_end(values);
	assert_true(length >= 0);
	ARRAY_APPEND(&bytes->data, text, (size_t)length);
	free(text);
}

void bytes_put(struct bytes *bytes, char type, const double *values, size_t count)
{
	size_t size = type == 'b' ? 1 : 2;

	if (type != 'b' && type != 'h')
		size = type == 'd' ? 8 : 4;
	for (size_t i = 0; i < count; i++) {
		float narrow = (float)values[i];
		uint32_t narrow_bits;
		uint64_t bits;

		memcpy(&narrow_bits, &narrow, sizeof(narrow));
		memcpy(&bits, &values[i], sizeof(bits));
		if (type != 'd')
			bits = type == 'f' ? narrow_bits : (uint64_t)(int64_t)values[i];
		for (size_t byte = 0; byte < size; byte++)
			ARRAY_PUSH(&bytes->data,
				   (uint8_t)(bits >>
					     8 * (bytes->big_endian ? size - 1 - byte : byte)));
	}
}

static void forget(void)
{
	model_finish_extras(&latest.model);
	store_destroy(latest.model.store);
	ARRAY_FINISH(&latest.drawn);
	latest = (struct imported){ 0 };
}

int imported_teardown(void **state)
{
	forget();
	return program_teardown(state);
}

static void write_file(const char *name, const struct bytes *bytes)
{
	/* Some file systems flush a file that is overwritten, which is slow. */
	unlink(name);

	FILE *file = fopen(name, "wbe");

	assert_non_null(file);
	if (bytes->data.count > 0)
		assert_int_equal(fwrite(bytes->data.items, bytes->data.count, 1, file), 1);
	assert_int_equal(fclose(file), 0);
}

/* The files that tests write are the fuzzers' seeds, in a folder for each extension. */
static void keep_as_seed(const char *name, const struct bytes *bytes)
{
	const char *seeds = getenv("VITRINE_SEEDS"), *dot = strrchr(name, '.');
	char path[PATH_MAX];

	if (!seeds || !dot || bytes->data.count == 0 || bytes->data.count > MAX_SEED_SIZE)
		return;

	size_t length = (size_t)snprintf(path, sizeof(path), "%s/%s", seeds, dot + 1);

	assert_true(length < sizeof(path));
	mkdir(path, ACCESSPERMS);
	snprintf(path + length, sizeof(path) - length, "/%016" PRIx64,
		 hash_bytes(bytes->data.items, bytes->data.count));
	write_file(path, bytes);
}

const char *save_bytes(const char *name, struct bytes *bytes)
{
	write_file(name, bytes);
	keep_as_seed(name, bytes);
	ARRAY_FINISH(&bytes->data);
	return name;
}

const char *save_text(const char *name, const char *text)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "%s", text);
	return save_bytes(name, &bytes);
}

static void place_corner(const struct traversed_mesh *found, size_t primitive, size_t corner,
			 struct drawn *drawn)
{
	const struct mesh *mesh = found->mesh;
	uint32_t vertex = mesh_index(mesh, primitive * mesh->kind + corner);

	assert_true(vertex < mesh->vertex_count);
	assert_true(isfinite(vec3_length(vec3_widen(mesh->positions[vertex]))));
	drawn->at[corner] = mat4_point(found->matrix, vec3_widen(mesh->positions[vertex]));
	if (mesh->normals) {
		drawn->normal[corner] = vec3_widen(mesh->normals[vertex]);
		if (vec3_length(drawn->normal[corner]) != 0)
			assert_near(vec3_length(drawn->normal[corner]), 1, 1e-5);
	}
	if (mesh->uvs[0])
		drawn->uv[corner] = mesh->uvs[0][vertex];
	if (mesh->colors)
		drawn->color[corner] = mesh->colors[vertex];
	else if (mesh->facet_colors)
		drawn->color[corner] = mesh->facet_colors[primitive];
}

static void lay_out(void *context, const struct traversed_mesh *found)
{
	const struct mesh *mesh = found->mesh;
	const struct aspects *aspects = &found->attributes->aspects;
	const struct color colors[] = {
		[MESH_POINTS] = aspects->marker.color,
		[MESH_LINES] = aspects->line.color,
		[MESH_TRIANGLES] = aspects->front.color,
	};

	(void)context;
	assert_true(mesh->kind != MESH_TRIANGLES || mesh->normals);
	latest.counts[mesh->kind] += mesh->primitive_count;
	box_add_placed(&latest.bounds, &mesh->bounds, found->matrix);
	for (size_t primitive = 0; primitive < mesh->primitive_count; primitive++) {
		struct drawn drawn = { .kind = mesh->kind,
				       .attribute = colors[mesh->kind].direct,
				       .flags = mesh_triangle_flags(mesh, primitive),
				       .mesh = mesh };

		for (size_t corner = 0; corner < mesh->kind; corner++)
			place_corner(found, primitive, corner, &drawn);
		ARRAY_PUSH(&latest.drawn, drawn);
	}
}

static void print_part(const char *text)
{
	strncat(latest.parts, text, sizeof(latest.parts) - strlen(latest.parts) - 1);
}

static void list_parts(int64_t id)
{
	const struct structure *structure = store_find(latest.model.store, id);
	struct element_reader reader = structure_read(structure, 0);
	const char *name = structure_name(structure);

	if (name) {
		print_part(name);
		print_part("(");
	}
	for (struct element element; element_next(&reader, &element);) {
		if (element.type == ELEMENT_EXECUTE)
			list_parts(element.structure);
	}
	if (name)
		print_part(")");
}

const struct imported *try_import(const char *path, const struct import_options *options,
				  struct error *error)
{
	static const enum element_type colors[] = { ELEMENT_COLOR, ELEMENT_LINE_COLOR,
						    ELEMENT_MARKER_COLOR };

	forget();
	if (!import_file(path, options, &latest.model, error))
		return NULL;

	struct structure *viewer = store_add(latest.model.store);
	int64_t root = structure_id(viewer);

	for (size_t i = 0; i < ARRAY_LENGTH(colors); i++)
		structure_append(viewer,
				 &(struct element){ colors[i], .color.index = COLOR_DIRECT });
	structure_append(viewer,
			 &(struct element){ ELEMENT_EXECUTE, .structure = latest.model.root });
	latest.bounds = box_empty();
	assert_true(traverse_by_default(&(struct network){ latest.model.store, &root, 1 }, lay_out,
					NULL, error));
	list_parts(root);
	return &latest;
}

const struct imported *must_import(const char *path)
{
	struct error error;

	if (!try_import(path, &(struct import_options){ 0 }, &error))
		fail_msg("%s", error.message);
	return &latest;
}

void assert_refused(const char *path, const char *message_start)
{
	struct error error;

	if (try_import(path, &(struct import_options){ 0 }, &error))
		fail_msg("the file was accepted; expected \"%s\"", message_start);
	if (strncmp(error.message, message_start, strlen(message_start)) != 0)
		fail_msg("got \"%s\"; expected \"%s\"", error.message, message_start);
}

void assert_counts(const struct imported *imported, size_t triangles, size_t segments,
		   size_t points)
{
	assert_int_equal(imported->counts[MESH_TRIANGLES], triangles);
	assert_int_equal(imported->counts[MESH_LINES], segments);
	assert_int_equal(imported->counts[MESH_POINTS], points);
}

void assert_vec3(struct vec3 actual, double x, double y, double z)
{
	assert_near(actual.x, x, 1e-5);
	assert_near(actual.y, y, 1e-5);
	assert_near(actual.z, z, 1e-5);
}

void assert_rgb8(struct rgba8 actual, int r, int g, int b)
{
	assert_int_equal(actual.r, r);
	assert_int_equal(actual.g, g);
	assert_int_equal(actual.b, b);
}

void assert_rgba(struct rgba actual, double r, double g, double b, double a)
{
	assert_vec3((struct vec3){ actual.r, actual.g, actual.b }, r, g, b);
	assert_near(actual.a, a, 1e-6);
}

double total_area(const struct imported *imported)
{
	double area = 0;

	ARRAY_FOR_EACH (drawn, &imported->drawn) {
		if (drawn->kind == MESH_TRIANGLES)
			area += vec3_length(vec3_cross(vec3_sub(drawn->at[1], drawn->at[0]),
						       vec3_sub(drawn->at[2], drawn->at[0]))) /
				2;
	}
	return area;
}

const struct imported *import_colored(const char *path, struct coloring coloring)
{
	struct error error;

	if (!try_import(path, &(struct import_options){ .coloring = coloring }, &error))
		fail_msg("%s", error.message);
	return &latest;
}

void assert_legend(const struct imported *imported, const char *title, double low, double high)
{
	assert_string_equal(imported->model.legend.title, title);
	assert_near(imported->model.legend.low, low, 0);
	assert_near(imported->model.legend.high, high, 0);
}
