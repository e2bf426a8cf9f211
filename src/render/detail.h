/* What a moving frame may leave out. */
#pragma once

#include "render/shot.h"

/* Points each pass at the coarsest level of its mesh that the frame's tolerance allows. */
void detail_choose_levels(struct passes *passes, const struct frame *frame, struct stock *stock);
/* How many pixels of the picture, each way, one drawn pixel may stand for. */
int detail_pixel_size(const struct passes *passes, const struct frame *frame);
