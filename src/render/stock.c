#include "render/stock.h"

#include "base/alloc.h"

/* Arrays smaller than a quarter of this share a buffer. */
#define SLAB_SIZE ((size_t)1 << 20)

/* A GL buffer that is filled from the front and deleted when its last array goes. */
struct slab {
	GLuint buffer;
	size_t used;
	unsigned references;
};

static struct slab *slab_create(GLenum target, size_t size)
{
	struct slab *slab = alloc_zeroed(1, sizeof(*slab));

	glGenBuffers(1, &slab->buffer);
	glBindBuffer(target, slab->buffer);
	glBufferData(target, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
	return slab;
}

static void slab_unref(struct slab *slab)
{
	if (!slab || --slab->references > 0)
		return;
	glDeleteBuffers(1, &slab->buffer);
	free(slab);
}

static void upload(struct stock *stock, struct stock_item *item, enum array_kind kind)
{
	GLenum target = kind == ARRAY_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
	size_t size = geometry_array_size(&item->geometry, kind);
	struct slab **open = &stock->open_slabs[kind == ARRAY_INDICES];

	if (size < SLAB_SIZE / 4 && (!*open || (*open)->used + size > SLAB_SIZE)) {
		slab_unref(*open);
		*open = slab_create(target, SLAB_SIZE);
		(*open)->references++;
	}

	struct slab *slab = size < SLAB_SIZE / 4 ? *open : slab_create(target, size);

	glBindBuffer(target, slab->buffer);
	glBufferSubData(target, (GLintptr)slab->used, (GLsizeiptr)size,
			item->geometry.arrays[kind]);
	item->slabs[kind] = slab;
	item->offsets[kind] = slab->used;
	slab->used += size;
	slab->references++;
}

struct location stock_locate(struct stock *stock, struct stock_item *item, enum array_kind kind)
{
	if (stock->in_place)
		return (struct location){ 0, (uintptr_t)item->geometry.arrays[kind] };
	while (item->source && !(item->geometry.owned >> kind & 1))
		item = item->source;
	if (!item->slabs[kind])
		upload(stock, item, kind);
	return (struct location){ item->slabs[kind]->buffer, item->offsets[kind] };
}

/* Addresses leave their top bits free. */
static uint64_t key_of(const struct mesh *mesh, unsigned recipe)
{
	return (uint64_t)(uintptr_t)mesh << 9 | recipe;
}

struct stock_item *stock_get(struct stock *stock, struct mesh *mesh, unsigned recipe)
{
	struct stock_item *source = recipe ? stock_get(stock, mesh, recipe_before(recipe)) : NULL;
	struct stock_item *item = map_get(&stock->by_mesh, key_of(mesh, recipe));

	if (!item) {
		item = alloc_zeroed(1, sizeof(*item));
		item->geometry = geometry_make(mesh, recipe, source ? &source->geometry : NULL);
		item->mesh = mesh_ref(mesh);
		item->recipe = recipe;
		item->source = source;
		item->next = stock->first;
		stock->first = item;
		map_put(&stock->by_mesh, key_of(mesh, recipe), item);
	}
	item->wanted = true;
	return item;
}

static void discard(struct stock *stock, struct stock_item *item)
{
	map_remove(&stock->by_mesh, key_of(item->mesh, item->recipe));
	for (size_t kind = 0; kind < ARRAY_KIND_COUNT; kind++)
		slab_unref(item->slabs[kind]);
	geometry_finish(&item->geometry);
	free(item->span_boxes);
	mesh_unref(item->mesh);
	free(item);
}

void stock_sweep(struct stock *stock)
{
	for (struct stock_item **link = &stock->first, *item; (item = *link);) {
		if (item->wanted) {
			item->wanted = false;
			link = &item->next;
		} else {
			*link = item->next;
			discard(stock, item);
		}
	}
}

void stock_finish(struct stock *stock)
{
	while (stock->first)
		stock_sweep(stock);
	map_finish(&stock->by_mesh, NULL);
	for (size_t i = 0; i < ARRAY_LENGTH(stock->open_slabs); i++)
		slab_unref(stock->open_slabs[i]);
}

void stock_replace(struct stock *stock, struct stock *made)
{
	made->in_place = stock->in_place;
	stock_finish(stock);
	*stock = *made;
	*made = (struct stock){ 0 };
}
