/*
 * Lots are drawn in order of rank: a level in its high half and a manner in its low one. Each tile
 * of the screen remembers the highest rank drawn on it, and a piece takes the lowest rank of its
 * own manner that is not below those of its tiles.
 */
#include "render/lots.h"

#include "geom/facet.h"
#include "render/dashes.h"

#define TILE_PIXELS 8
/* A piece that covers more is taken to cover everything, which is quicker to note. */
#define MAX_TILES 256
#define LEVEL (1ULL << 32)
/* Backs, fronts, the rims of both, and edges. */
#define MAX_BATCH_PASSES 5

struct sorter {
	const struct shot *shot;
	struct lots *lots;
	struct map by_rank;
	uint64_t *tiles;
	int columns;
	uint64_t floor, highest; /* Of all ranks from now on, and so far. */
	size_t turn;
	ARRAY(struct lot_vertex) vertices;
	ARRAY(float) runs;
};

/* One placement of a batch's mesh. */
struct placing {
	const struct instance *instance;
	struct mat4 to_view, normals_to_view;
	bool is_level;
};

static void discard_all(struct lots *lots)
{
	ARRAY_FOR_EACH (lot, &lots->all) {
		ARRAY_FINISH(&(*lot)->vertices);
		free(*lot);
	}
	lots->all.count = 0;
}

void lots_finish(struct lots *lots)
{
	discard_all(lots);
	ARRAY_FINISH(&lots->all);
}

static bool is_plain(const struct pass *pass)
{
	return pass->variant.method == METHOD_UNLIT && !pass->variant.sided &&
	       !pass->variant.patterned;
}

static struct vec3f color_at(const struct pass *pass, const struct placing *placing,
			     uint32_t vertex)
{
	const struct rgba8 *colors = pass->item->geometry.arrays[ARRAY_COLORS];

	if (pass->color_source == COLOR_FROM_INSTANCE)
		return placing->instance->color;
	if (pass->color_source == COLOR_FROM_PASS)
		return (struct vec3f){ pass->color.r, pass->color.g, pass->color.b };
	return (struct vec3f){ (float)colors[vertex].r / 255, (float)colors[vertex].g / 255,
			       (float)colors[vertex].b / 255 };
}

static struct vec3 vector_at(const struct pass *pass, enum array_kind kind, uint32_t vertex)
{
	const struct vec3f *vectors = pass->item->geometry.arrays[kind];

	return vectors ? vec3_widen(vectors[vertex]) : (struct vec3){ 0 };
}

static struct vec3f carry(const struct mat4 *matrix, struct vec3 direction)
{
	return vec3_narrow(vec3_normalize(mat4_direction(matrix, direction)));
}

static void place_vertex(struct lot_vertex *out, const struct pass *pass,
			 const struct placing *placing, uint32_t vertex)
{
	struct vec3 position = vector_at(pass, ARRAY_POSITIONS, vertex);

	out->position = vec3_narrow(mat4_point(&placing->to_view, position));
	out->color = color_at(pass, placing, vertex);
	out->run = 0;
	if (is_plain(pass))
		return;

	struct vec3 facing = vector_at(pass, ARRAY_FACINGS, vertex);

	out->normal = carry(pass->variant.method == METHOD_TANGENT ? &placing->to_view
								   : &placing->normals_to_view,
			    vector_at(pass, ARRAY_NORMALS, vertex));
	out->center =
		vec3_narrow(mat4_point(&placing->to_view, vector_at(pass, ARRAY_CENTERS, vertex)));
	out->facing = pass->variant.patterned ? vec3_narrow(facing)
					      : carry(&placing->normals_to_view, facing);
	out->modelling_position = vec3_narrow(position);
}

static void add_runs(struct sorter *sorter, const struct pass *pass, const struct placing *placing)
{
	ARRAY_RESIZE(&sorter->runs, pass->batch->mesh->primitive_count);
	dash_measure(sorter->shot, pass, placing->instance, sorter->runs.items);
	for (size_t i = 0; i < sorter->runs.count; i++)
		sorter->vertices.items[2 * i].run = sorter->runs.items[i];
}

/* NaN gives 0. */
static int to_tile(double pixel, int size)
{
	return pixel > 0 ? (int)MIN(pixel, size - 1) / TILE_PIXELS : 0;
}

/* The tiles that any sample of the placed vertices can touch. */
static struct rectangle tiles_under(const struct sorter *sorter, const struct pass *pass)
{
	const struct mat4 *projection = &shot_view(sorter->shot, pass)->projection;
	int width = sorter->lots->width, height = sorter->lots->height;
	double margin = pass->variant.shape == SHAPE_TRIANGLE ? 1 : 1.5 + pass->pen.size / 2;
	struct box box = box_empty();

	ARRAY_FOR_EACH (vertex, &sorter->vertices) {
		struct vec3f at = vertex->position;
		struct vec4 clip = mat4_homogeneous(projection, vec3_widen(at));
		double scale = 0.5 / clip.w;

		if (!(clip.w > 0)) {
			box = (struct box){ .max = { width, height, 0 } };
			break;
		}
		box_add_point(&box, (struct vec3){ (clip.x * scale + 0.5) * width,
						   (clip.y * scale + 0.5) * height, 0 });
	}
	if (box.max.x < -margin || box.max.y < -margin || box.min.x > width + margin ||
	    box.min.y > height + margin)
		return (struct rectangle){ 0 };
	return (struct rectangle){ to_tile(box.min.x - margin, width),
				   to_tile(box.min.y - margin, height),
				   to_tile(box.max.x + margin, width) + 1,
				   to_tile(box.max.y + margin, height) + 1 };
}

static uint64_t rank_from(uint64_t least, uint32_t manner)
{
	uint64_t rank = least / LEVEL * LEVEL + manner;

	return rank < least ? rank + LEVEL : rank;
}

static uint64_t take_rank(struct sorter *sorter, struct rectangle tiles, uint32_t manner)
{
	uint64_t rank = sorter->floor;

	if ((tiles.right - tiles.left) * (tiles.top - tiles.bottom) > MAX_TILES)
		return sorter->floor = sorter->highest = rank_from(sorter->highest, manner);
	for (int y = tiles.bottom; y < tiles.top; y++) {
		for (int x = tiles.left; x < tiles.right; x++)
			rank = MAX(rank, sorter->tiles[y * sorter->columns + x]);
	}
	rank = rank_from(rank, manner);
	for (int y = tiles.bottom; y < tiles.top; y++) {
		for (int x = tiles.left; x < tiles.right; x++)
			sorter->tiles[y * sorter->columns + x] = rank;
	}
	sorter->highest = MAX(sorter->highest, rank);
	return rank;
}

static struct lot *lot_for(struct sorter *sorter, const struct pass *pass, struct rectangle tiles,
			   bool is_level)
{
	uint64_t rank = take_rank(sorter, tiles, 2 * pass->manner + is_level);
	struct lot *lot = map_get(&sorter->by_rank, rank);

	if (!lot) {
		lot = alloc_zeroed(1, sizeof(*lot));
		*lot = (struct lot){ pass, sorter->turn, rank, is_level,
				     .stride = is_plain(pass) ? offsetof(struct lot_vertex, normal)
							      : sizeof(struct lot_vertex) };
		map_put(&sorter->by_rank, rank, lot);
		ARRAY_PUSH(&sorter->lots->all, lot);
	}
	return lot;
}

/* `count` of the pass's primitives, from `first`. */
static void add_piece(struct sorter *sorter, const struct pass *pass, const struct placing *placing,
		      size_t first, size_t count)
{
	const struct geometry *geometry = &pass->item->geometry;

	ARRAY_RESIZE(&sorter->vertices, count * geometry->kind);
	for (size_t i = 0; i < sorter->vertices.count; i++)
		place_vertex(&sorter->vertices.items[i], pass, placing,
			     geometry_index(geometry, first * geometry->kind + i));

	struct rectangle tiles = tiles_under(sorter, pass);

	if (rectangle_is_empty(tiles))
		return;
	if (dash_carries_on(pass))
		add_runs(sorter, pass, placing);

	struct lot *lot = lot_for(sorter, pass, tiles, pass->setback > 0 && placing->is_level);
	char *to = ARRAY_EXTEND(&lot->vertices, sorter->vertices.count * lot->stride);

	for (size_t i = 0; i < sorter->vertices.count; i++)
		memcpy(to + i * lot->stride, &sorter->vertices.items[i], lot->stride);
}

static void add_by_facet(struct sorter *sorter, const struct pass *passes, size_t count,
			 const struct placing *placing)
{
	const struct mesh *mesh = passes->batch->mesh;
	size_t done[MAX_BATCH_PASSES] = { 0 };

	for (size_t triangle = 0; triangle < mesh->primitive_count;) {
		size_t sizes[MESH_TRIANGLES + 1] = { 0 }; /* The facet's primitives of each kind. */

		for (size_t end = facet_end(mesh, triangle); triangle < end; triangle++) {
			sizes[MESH_TRIANGLES]++;
			sizes[MESH_POINTS] += 3;
			for (unsigned side = 0; side < 3; side++)
				sizes[MESH_LINES] += !(mesh_triangle_flags(mesh, triangle) >> side &
						       TRIANGLE_HIDES_EDGE_0);
		}
		for (size_t i = 0; i < count; i++) {
			size_t size = sizes[passes[i].item->geometry.kind];

			add_piece(sorter, &passes[i], placing, done[i], size);
			done[i] += size;
		}
	}
}

/* All the passes of one batch. */
static void add_batch(struct sorter *sorter, const struct pass *passes, size_t count)
{
	const struct batch *batch = passes->batch;
	struct mat4 orientation = shot_orientation(sorter->shot, passes);
	bool plain = true;

	for (size_t i = 0; i < count; i++)
		plain = plain && is_plain(&passes[i]);
	for (size_t k = 0; k < batch->instance_count; k++) {
		const struct instance *instance = &shot_instances(sorter->shot, passes)[k];
		struct mat4 placement = instance_matrix(instance);
		struct placing placing = { instance, mat4_multiply(&orientation, &placement),
					   .is_level =
						   batch->look->edges_visible &&
						   shot_is_level(sorter->shot, passes, instance) };

		if (!plain)
			placing.normals_to_view = mat4_for_normals(&placing.to_view);
		if (count > 1 && look_goes_by_facet(batch->look, batch->mesh)) {
			add_by_facet(sorter, passes, count, &placing);
			continue;
		}
		for (size_t i = 0; i < count; i++)
			add_piece(sorter, &passes[i], &placing, 0,
				  passes[i].item->geometry.primitive_count);
	}
}

static void add_passes(struct sorter *sorter)
{
	const struct pass *passes = sorter->shot->passes->all.items;
	size_t count = sorter->shot->passes->all.count;

	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && passes[end].batch == passes[first].batch)
			end++;
		if (passes[first].manner) {
			add_batch(sorter, &passes[first], end - first);
		} else { /* Nothing may pass what is drawn by itself. */
			sorter->floor = sorter->highest = rank_from(sorter->highest + 1, 0);
			sorter->turn = end;
		}
	}
}

static int compare_ranks(const void *a, const void *b)
{
	const struct lot *left = *(struct lot *const *)a, *right = *(struct lot *const *)b;

	return (left->rank > right->rank) - (left->rank < right->rank);
}

/* Notes what the lots are now to be made for. Padding that differs costs only time. */
static bool take_frame(struct lots *lots, const struct frame *frame)
{
	const void *views = frame->tables->views;

	if (lots->revision == frame->list->revision && lots->width == frame->width &&
	    lots->height == frame->height &&
	    memcmp((const void *)lots->views, views, sizeof(lots->views)) == 0)
		return false;
	lots->revision = frame->list->revision;
	lots->width = frame->width;
	lots->height = frame->height;
	memcpy(lots->views, views, sizeof(lots->views));
	return true;
}

void lots_update(struct lots *lots, const struct shot *shot)
{
	if (!take_frame(lots, shot->frame))
		return;
	discard_all(lots);
	if (!shot->passes->some_in_lots)
		return;

	struct sorter sorter = { shot, lots, .columns = lots->width / TILE_PIXELS + 1 };

	sorter.tiles =
		alloc_zeroed((size_t)sorter.columns * (size_t)(lots->height / TILE_PIXELS + 1),
			     sizeof(*sorter.tiles));
	add_passes(&sorter);
	if (lots->all.count > 0)
		qsort(lots->all.items, lots->all.count, sizeof(struct lot *), compare_ranks);
	map_finish(&sorter.by_rank, NULL);
	free(sorter.tiles);
	ARRAY_FINISH(&sorter.vertices);
	ARRAY_FINISH(&sorter.runs);
}
