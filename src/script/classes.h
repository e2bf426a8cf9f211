/* The classes, and what they know of each other. */
#pragma once

#include "script/object.h"
#include "script/suggest.h"

extern const struct class property_class, actor_class, part_class;
extern const struct class sphere_class, cube_class, cylinder_class, cone_class, plane_class;
extern const struct class display_data_class, display_polygons_class, display_strips_class;
extern const struct class reader_class, light_class, camera_class, renderer_class;
extern const struct class cue_class, keyframe_class, scene_class;
extern const struct class scalar_class, actions_class, loop_class, viewer_class;
extern const struct class show_class, slide_class, hotspot_class;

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
bool readers_are_playing(const struct world *world);
void readers_advance(struct world *world, uint64_t time_us);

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

bool scenes_are_playing(const struct world *world);
/* A scene whose actions fail is stopped, and the cause is logged. */
void scenes_advance(struct world *world, uint64_t time_us);
