/* What is behind the current OpenGL ES context. */
#pragma once

#include <stdbool.h>

/* The strings last as long as the context, and are empty if it is lost. */
struct driver {
	const char *renderer, *vendor, *version;
	bool is_software;
};

/* Call on the thread that is about to start a driver, which then starts sooner. */
void driver_make_room(void);

struct driver driver_identify(void);
/* Whether a renderer's name, or a part of it that a user has typed, means the CPU. */
bool driver_name_is_software(const char *name);
/* Whether a reset has taken the context. False if the driver does not report resets. */
bool driver_was_reset(void);
