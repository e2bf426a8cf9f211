#include "raycast/rays.h"

#define LEAST_TRANSMITTANCE (1.0 / 512)

void rays_aim(struct rays *rays, struct vec2 origin, int columns, int rows)
{
	rays->origin = origin;
	rays->columns = columns;
	rays->rows = rows;
	rays->depth_limit = 1;
	rays->translucent.count = rays->in_order.count = 0;
	for (int i = 0; i < TILE_RAYS; i++)
		rays->opaque[i] = (struct hit){ .ray = i, .depth = 1 };
}

void rays_finish(struct rays *rays)
{
	ARRAY_FINISH(&rays->translucent);
	ARRAY_FINISH(&rays->in_order);
}

struct ray rays_within(const struct rays *rays, const struct box *box, double margin)
{
	struct vec2 low = { box->min.x - margin - rays->origin.x,
			    box->min.y - margin - rays->origin.y };
	struct vec2 high = { box->max.x + margin - rays->origin.x,
			     box->max.y + margin - rays->origin.y };
	struct ray ray = { .rays = rays,
			   .least_depth = box->min.z - 2 * SAME_DEPTH,
			   .last_row = -1 };

	if (!(low.x < rays->columns && low.y < rays->rows && high.x >= 0 && high.y >= 0))
		return ray;
	ray.first_column = (int)ceil(MAX(low.x, 0));
	ray.last_column = (int)MIN(high.x, rays->columns - 1);
	ray.column = ray.first_column - 1;
	ray.row = (int)ceil(MAX(low.y, 0));
	if (ray.first_column <= ray.last_column)
		ray.last_row = (int)MIN(high.y, rays->rows - 1);
	return ray;
}

static bool is_at_same_depth(const struct hit *a, const struct hit *b)
{
	return fabs(a->depth - b->depth) <= SAME_DEPTH;
}

bool rays_would_see(const struct rays *rays, const struct hit *hit)
{
	const struct hit *opaque = &rays->opaque[hit->ray];

	if (hit->opacity <= 0)
		return false;
	if (hit->turn != TURN_BY_DEPTH)
		return true;
	if (is_at_same_depth(hit, opaque))
		return hit->opacity < 1 || hit->order > opaque->order;
	return hit->depth < opaque->depth;
}

void rays_add(struct rays *rays, const struct hit *hit)
{
	if (hit->turn != TURN_BY_DEPTH) {
		ARRAY_PUSH(&rays->in_order, *hit);
		return;
	}
	if (hit->opacity < 1) {
		ARRAY_PUSH(&rays->translucent, *hit);
		return;
	}
	rays->limit_is_stale |= rays->opaque[hit->ray].depth >= rays->depth_limit;
	rays->opaque[hit->ray] = *hit;
}

void rays_update_limit(struct rays *rays)
{
	double limit = 0;

	if (!rays->limit_is_stale)
		return;
	for (int row = 0; row < rays->rows && limit < 1; row++) {
		for (int column = 0; column < rays->columns; column++)
			limit = MAX(limit, rays->opaque[row * TILE_SIZE + column].depth);
	}
	rays->depth_limit = limit;
	rays->limit_is_stale = false;
}

static int compare_hits(const void *first, const void *second)
{
	const struct hit *a = first, *b = second;

	if (a->ray != b->ray)
		return a->ray - b->ray;
	if (a->turn != TURN_BY_DEPTH)
		return (a->order > b->order) - (a->order < b->order);
	return (a->depth > b->depth) - (a->depth < b->depth);
}

/* Steps over the sorted layers that share a ray and a depth, and returns the one that counts. */
static const struct hit *take_layer(const struct rays *rays, size_t *next)
{
	const struct hit *layers = rays->translucent.items;
	const struct hit *first = &layers[*next], *latest = first;

	while (++*next < rays->translucent.count && layers[*next].ray == first->ray &&
	       is_at_same_depth(&layers[*next], first)) {
		if (layers[*next].order > latest->order)
			latest = &layers[*next];
	}
	return latest;
}

static struct film film_of(const struct hit *hit)
{
	return (struct film){ vec3_scale(hit->color, hit->opacity), hit->opacity };
}

static struct film add_film(struct film sum, struct film film, double share)
{
	return (struct film){ vec3_add(sum.color, vec3_scale(film.color, share)),
			      sum.opacity + film.opacity * share };
}

static struct film over(struct film front, struct film behind)
{
	return add_film(front, behind, 1 - front.opacity);
}

/* Steps over a ray's translucent layers, and lays them over what is behind. */
static struct film blend_layers(const struct rays *rays, int ray, size_t *next, struct film behind)
{
	struct film sum = { 0 };

	while (*next < rays->translucent.count && rays->translucent.items[*next].ray == ray) {
		const struct hit *layer = take_layer(rays, next);

		if (1 - sum.opacity >= LEAST_TRANSMITTANCE && rays_would_see(rays, layer))
			sum = over(sum, film_of(layer));
	}
	return over(sum, behind);
}

/* Likewise for its hits of one turn. The opaque hit covers those that came before it. */
static struct film blend_in_order(const struct rays *rays, int ray, enum turn turn, size_t *next,
				  struct film film)
{
	for (; *next < rays->in_order.count; ++*next) {
		const struct hit *hit = &rays->in_order.items[*next];

		if (hit->ray != ray || hit->turn != turn)
			break;
		if (hit->order > rays->opaque[ray].order)
			film = over(film_of(hit), film);
	}
	return film;
}

void rays_blend(struct rays *rays, struct film background, struct film sums[TILE_RAYS])
{
	size_t layer = 0, next = 0;

	if (rays->translucent.count > 0)
		qsort(rays->translucent.items, rays->translucent.count, sizeof(struct hit),
		      compare_hits);
	if (rays->in_order.count > 0)
		qsort(rays->in_order.items, rays->in_order.count, sizeof(struct hit), compare_hits);
	for (int i = 0; i < TILE_RAYS; i++) {
		const struct hit *opaque = &rays->opaque[i];
		struct film film = opaque->order ? (struct film){ opaque->color, 1 } : background;

		film = blend_in_order(rays, i, TURN_IN_ORDER, &next, film);
		film = blend_layers(rays, i, &layer, film);
		sums[i] = add_film(sums[i], blend_in_order(rays, i, TURN_LAST, &next, film), 1);
	}
}
