/* One world at a time, and what it would draw. */
#pragma once

#include "scene/look.h"
#include "script/world.h"

/* One mesh on its way to the screen. */
struct shown {
	const struct mesh *mesh;
	struct mat4 matrix;
	struct look look;
};

struct scripted {
	struct store *store;
	struct world *world;
	struct error error;
	ARRAY(struct shown) shown; /* Those that are not hidden. */
	uint64_t triangles;
};

extern struct scripted scripted;

/* Runs the text as "test.lymb" in a new world, whose root inherits a lit grey. */
bool try_script(const char *text);
void run_script(const char *text);
/* The failure's message, and after "; " any remedy. */
const char *script_failure(const char *text);
/* Sends one statement or group as a client would, and gives the answer. */
const char *say(const char *text);
/* Plays a frame at so many seconds, and returns whether more are wanted. */
bool play_frame(double seconds);
/* For a cmocka group that program_setup() began. */
int scripted_teardown(void **state);

/* Where the matrix of one of those shown puts a point. */
struct vec3 shown_point(size_t index, double x, double y, double z);

#define assert_says(text, answer) assert_string_equal(say(text), answer)
