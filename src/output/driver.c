#include "output/driver.h"

#include <GLES3/gl3.h>
/* Needs the types above. */
#include <GLES2/gl2ext.h>
#include <string.h>

#include "base/alloc.h"
#include "output/egl.h"

/* Just too small for malloc() to map it apart. Mesa starts in fewer than this many. */
#define ROOM_PIECE_BYTES 120000
#define ROOM_PIECES 100

/*
 * glibc grows a second thread's heap by one page for each system call, and Mesa starts with
 * thousands of small blocks. Room that the heap has once had is free to use again.
 */
void driver_make_room(void)
{
	void *pieces[ROOM_PIECES];

	for (size_t i = 0; i < ROOM_PIECES; i++)
		pieces[i] = alloc_array(ROOM_PIECE_BYTES, 1);
	for (size_t i = 0; i < ROOM_PIECES; i++)
		free(pieces[i]);
}

static const char *get_string(GLenum name)
{
	const char *text = (const char *)glGetString(name);

	return text ? text : "";
}

struct driver driver_identify(void)
{
	return (struct driver){ get_string(GL_RENDERER), get_string(GL_VENDOR),
				get_string(GL_VERSION),
				driver_name_is_software(get_string(GL_RENDERER)) };
}

/* Anywhere in the name: zink and virgl put that of the driver beneath them in brackets. */
bool driver_name_is_software(const char *name)
{
	static const char *const marks[] = { "software", "llvmpipe",	"softpipe",
					     "swrast",	 "swiftshader", "basic render" };

	for (size_t i = 0; i < ARRAY_LENGTH(marks); i++) {
		if (strcasestr(name, marks[i]))
			return true;
	}
	return false;
}

bool driver_was_reset(void)
{
	static const char *const sources[][2] = {
		{ "GL_KHR_robustness", "glGetGraphicsResetStatusKHR" },
		{ "GL_EXT_robustness", "glGetGraphicsResetStatusEXT" },
	};
	const char *extensions = (const char *)glGetString(GL_EXTENSIONS);

	for (size_t i = 0; extensions && i < ARRAY_LENGTH(sources); i++) {
		if (egl_has_extension(extensions, sources[i][0]))
			return ((PFNGLGETGRAPHICSRESETSTATUSKHRPROC)eglGetProcAddress(
				       sources[i][1]))() != GL_NO_ERROR;
	}
	/* A lost context may answer nothing at all. */
	return !extensions;
}
