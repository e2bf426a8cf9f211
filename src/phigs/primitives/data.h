/*
 * The primitives with data share one layout. Its integers are a struct data_head; then those of
 * set ends, list ends, vertex indices and edge flags that the primitive has; then any colour
 * indices of the facets, and of the vertices. Its reals are the facets, then the vertices: each a
 * position, a direct colour and a normal, or those of them that it has.
 */
#pragma once

#include "phigs/primitives/primitives.h"

/* The bits of C's facet and vertex flags. */
#define HAS_COLOR 1
#define HAS_NORMAL 2

struct data_head {
	Pint facet_flag, edge_flag, vertex_flag, model;
	/* Of vertices. Only a quadrilateral mesh has other than one row. */
	Pint columns, rows;
	Pint set_count, list_count; /* Of fill area sets; of their loops, or of polylines. */
	/* A mesh's front follows its first index, then its second. In C the first counts rows. */
	Pint rows_come_first;
};

/* Facets, or vertices. */
struct items {
	size_t count;
	Pint flag, model;
	size_t position_reals, stride;
	const Pint *indices;
	const Pfloat *reals;
};

struct data {
	Pelem_type type;
	struct data_head head;
	struct ends sets, lists;
	const Pint *indices, *edges; /* NULL if there are none. */
	struct items facets, vertices;
};

int64_t data_facet_count(Pelem_type type, const struct data_head *head);
/* `corners` is the total length of the lists. */
int64_t data_edge_count(Pelem_type type, const struct data_head *head, int64_t corners);
Pint data_parse(const struct element_kind *kind, const struct fields *fields, struct data *data);
void data_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
		 Pelem_data *out);
void data_expand(const struct record *record, const struct expansion *expansion);
/* Begins an element with its head, once that has been checked. */
void draft_data_head(struct draft *draft, const struct data_head *head);

static inline const Pfloat *item_position(const struct items *items, size_t item)
{
	return items->reals + item * items->stride;
}

static inline const Pfloat *item_normal(const struct items *items, size_t item)
{
	return item_position(items, item + 1) - 3;
}

static inline Pcoval item_color(const struct items *items, size_t item)
{
	if (items->model == PINDIRECT)
		return color_value(PINDIRECT, items->indices + item, NULL);
	return color_value(items->model, NULL, item_position(items, item) + items->position_reals);
}

/* Of one list, with points `stride` reals apart along each axis. False if they are all in line. */
bool geometric_normal(const Pfloat *const axes[3], size_t stride, size_t count, Pvec3 *normal);
