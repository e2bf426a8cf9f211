#include "scene/decor.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

struct sprite sprite_from(struct image image)
{
	static _Atomic uint64_t last_serial;

	return image.pixels ? (struct sprite){ image, ++last_serial } : (struct sprite){ 0 };
}

void sprite_finish(struct sprite *sprite)
{
	free(sprite->image.pixels);
	*sprite = (struct sprite){ 0 };
}

void decor_add(struct decor *decor, struct placement placement)
{
	assert(decor->sprite_count < DECOR_MAX_SPRITES);
	if (placement.sprite->image.pixels && placement.opacity > 0)
		decor->sprites[decor->sprite_count++] = placement;
}
