/* The classes, and what they know of each other. */
#pragma once

#include "script/object.h"
#include "script/suggest.h"

/* Each X(name) is a `const struct class name_class`, defined in any file. In the manual's order. */
/* clang-format off */
#define FOR_EACH_CLASS(X) \
	X(actor) X(part) X(property) \
	X(reader) X(sphere) X(cube) X(cylinder) X(cone) X(plane) \
	X(display_data) X(display_polygons) X(display_strips) \
	X(light) X(camera) X(renderer) \
	X(scene) X(cue) X(keyframe) \
	X(scalar) X(actions) X(loop) \
	X(show) X(slide) X(hotspot) \
	X(viewer)
/* clang-format on */

#define DECLARE_CLASS(name) extern const struct class name##_class;
FOR_EACH_CLASS(DECLARE_CLASS)

/* The range of a row that takes a zoom. */
#define ZOOMS .low = 0.4, .high = 40

#define MODELLER "modeller"
/* For the `shared_messages` of every modeller. */
extern const struct message modeller_messages[];

/* In the name set of everything in a world, and of what cannot be picked. */
enum {
	NAME_IN_WORLD = NAME_COUNT - 2,
	NAME_UNPICKABLE,
};

/* Gives the property class the look that the world's root inherits. */
void property_class_init(struct world *world);

/* As choices, by enum up_axis. */
extern const char *const up_axis_names[];

/* See world_add_model(). */
void reader_adopt(struct world *world, struct object *reader, const struct model *model,
		  struct playback playback);

/* Gives the object for "PART" or "OWNER.PART", or NULL. Fails if the name is ambiguous. */
bool part_find(struct world *world, struct span name, struct object **part, struct error *error);
void parts_offer(const struct world *world, struct suggestion *suggestion, size_t most);

/* For publishing: shows only those listed, or all if that is none. */
void actors_choose(struct world *world, struct value listed);
/* Empty if it has no geometry. */
bool actor_bounds(struct world *world, struct object *actor, struct box *bounds,
		  struct error *error);
struct value bounds_value(const struct box *bounds);

void camera_choose(struct world *world, struct object *camera);

/* These need it settled. The first plays from one time to a later one. */
bool keyframe_play(struct world *world, struct object *keyframe, double from, double to,
		   struct error *error);
double keyframe_end(const struct object *keyframe);
