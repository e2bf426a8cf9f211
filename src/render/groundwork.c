#include "render/groundwork.h"

#include "geom/mipmap.h"
#include "render/painter.h"

struct groundwork {
	struct stock stock;
	struct map pyramids;
};

struct groundwork *groundwork_create(const struct draw_list *list)
{
	struct groundwork *groundwork = alloc_zeroed(1, sizeof(*groundwork));
	struct passes passes = { 0 };

	passes_build(&passes, list, &groundwork->stock);
	ARRAY_FOR_EACH (pass, &passes.all)
		album_make_pyramids(&groundwork->pyramids, &pass->coating);
	ARRAY_FINISH(&passes.all);
	return groundwork;
}

void groundwork_destroy(struct groundwork *groundwork)
{
	if (!groundwork)
		return;
	stock_finish(&groundwork->stock);
	map_finish(&groundwork->pyramids, pyramid_destroy);
	free(groundwork);
}

void groundwork_hand_over(struct groundwork *groundwork, struct painter *painter)
{
	stock_replace(&painter->stock, &groundwork->stock);
	album_take_pyramids(&painter->album, &groundwork->pyramids);
}
