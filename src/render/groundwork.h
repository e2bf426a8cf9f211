/* The part of a scene's first frame that needs no GL, so that another thread can do it first. */
#pragma once

struct draw_list;
struct groundwork;
struct painter;

/* Makes the geometry and the mipmaps that the list's looks call for. */
struct groundwork *groundwork_create(const struct draw_list *list);
/* Accepts NULL. */
void groundwork_destroy(struct groundwork *groundwork);
/* Leaves it empty. The painter's passes have to be built again. */
void groundwork_hand_over(struct groundwork *groundwork, struct painter *painter);
