/* What a moving frame may leave out. */
#pragma once

#include "render/shot.h"

/*
 * Points each pass at the coarsest level of its mesh that the frame allows. Returns how many pixels
 * of the picture, each way, one drawn pixel is to stand for. See silhouette_leeway().
 */
int detail_choose(struct passes *passes, const struct frame *frame, double leeway,
		  struct stock *stock);
