/*
 * What libvitrine adds to PHIGS: model files, packed meshes, picking at a position, reading a
 * picture back, and a canvas of pixels. See docs/library.md.
 *
 * Structures and workstations are those of <phigs.h>, under the same numbers. Make all calls from
 * one thread at a time. Positions are in pixels, from (0, 0) at the lower left. Nothing that is
 * passed in is kept. A call that fails changes nothing, returns false or NULL, and leaves its
 * cause for vitrine_error(); the PHIGS error handler is not called.
 */
#ifndef VITRINE_H
#define VITRINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The version of this header. */
#define VITRINE_VERSION "0.1.0"

/* The version of the library that is running. The string is never freed. */
const char *vitrine_version(void);
/* Why this thread's last failed call failed, in one line. Lasts until another fails. */
const char *vitrine_error(void);

/* Models */

/* A flag: leave out the file's colours and textures, so that the inherited ones show. */
#define VITRINE_IGNORE_COLORS 1
/* For pset_int_shad_meth(): physically based shading, lit by a studio. */
#define VITRINE_SHADING_PBR 7

struct vitrine_model {
	int structure_count;
	float min[3], max[3]; /* The bounds, in the file's own units. */
};

/*
 * Reads a model file into the structure `root`. Its parts take the numbers that follow, up to
 * root + structure_count - 1. It fails if one of these structures has elements. They are ordinary
 * structures, which last until they are deleted. `model` may be NULL.
 */
bool vitrine_load_model(const char *path, int root, int flags, struct vitrine_model *model);
/*
 * Finds the first structure with this name in the network of `root`. Elements inserted at its
 * start move, colour or name the part and all that hangs from it.
 */
bool vitrine_find_part(int root, const char *name, int *part);
/* The name that a file gave the structure, or NULL. Lasts until the structure is deleted. */
const char *vitrine_part_name(int structure);

/* Meshes */

/* The value is the number of indices that one primitive takes. */
enum vitrine_primitive {
	VITRINE_POINTS = 1,
	VITRINE_LINES = 2,
	VITRINE_TRIANGLES = 3 /* The corners run anticlockwise, seen from the front. */
};

struct vitrine_mesh {
	enum vitrine_primitive primitive;
	size_t vertex_count;
	const float *positions; /* x, y and z for each vertex, in modelling coordinates. */
	const float *normals;	/* The same, of any length. NULL: triangles get computed ones. */
	const float *colors;	/* Red, green and blue, from 0 to 1. NULL: the current colour. */
	size_t index_count;
	const uint32_t *indices; /* From 0. NULL, with a count of 0, takes the vertices in order. */
};

/* Puts a copy of the mesh in the open structure or pipe as one element, as a primitive would. */
bool vitrine_add_mesh(const struct vitrine_mesh *mesh);

/* Workstations */

struct vitrine_path_step {
	int structure;
	int pick_id;
	int element; /* From 1: the execution or, in the last step, the primitive. */
};

struct vitrine_pick {
	int depth; /* The length of the path; 0 if nothing is there. */
	/* From the posted structure down. Lasts until the next pick. */
	const struct vitrine_path_step *path;
	double point[3]; /* In world coordinates. */
};

/* Finds the front-most primitive at a pixel of an open workstation. No pick filter applies. */
bool vitrine_pick(int workstation, int x, int y, struct vitrine_pick *pick);

struct vitrine_picture {
	int width, height;
	/* 0xRRGGBB, with (x, y) at [y * width + x]. The caller releases these with free(). */
	uint32_t *pixels;
};

/* What an open workstation shows, with any canvas over it. Deferred changes stay deferred. */
bool vitrine_read_picture(int workstation, struct vitrine_picture *picture);

/*
 * Lets the picture be seen for that many seconds; if negative, until Escape is pressed. Returns
 * false, at once, when nobody is watching: after Escape, or if the workstation is not a display.
 */
bool vitrine_wait(int workstation, double seconds);

/* The canvas */

/*
 * A window of pixels. What is drawn appears by itself within a frame or two, and what falls
 * outside is dropped. It starts erased and hidden, with white on black and the pen in copy mode.
 * Every call accepts a NULL canvas, and does nothing with it.
 *
 * A colour is 0xRRGGBB. The _rgb forms take 0 to 255 and the _real forms 0 to 1; values outside
 * are clamped.
 */
struct vitrine_canvas;

#define VITRINE_CANVAS_MAX_SIDE 16384

/* How a colour that is drawn combines with the one that is there. */
enum vitrine_pen_mode {
	VITRINE_PEN_COPY,
	VITRINE_PEN_IGNORE,
	VITRINE_PEN_XOR,
	VITRINE_PEN_AND,
	VITRINE_PEN_OR
};

/*
 * Takes the display and lies in its middle or, with VITRINE_OUTPUT set, needs none. A size of 0 by
 * 0 means that of the display, or VITRINE_SIZE. The caller destroys the result.
 */
struct vitrine_canvas *vitrine_canvas_create(int width, int height);
/*
 * Covers an open workstation, whose scene shows wherever the canvas is erased. One canvas fits on
 * each. The caller destroys the result, before or after the workstation is closed.
 */
struct vitrine_canvas *vitrine_canvas_create_over(int workstation);
/* Writes VITRINE_OUTPUT if the canvas stands alone. False if that or the display has failed. */
bool vitrine_canvas_destroy(struct vitrine_canvas *canvas);

void vitrine_canvas_show(struct vitrine_canvas *canvas);
/* As vitrine_wait(). */
bool vitrine_canvas_wait(struct vitrine_canvas *canvas, double seconds);
int vitrine_canvas_width(const struct vitrine_canvas *canvas);
int vitrine_canvas_height(const struct vitrine_canvas *canvas);

/* The first draws in the foreground colour. The others leave that colour as it is. */
void vitrine_canvas_draw_pixel(struct vitrine_canvas *canvas, int x, int y);
void vitrine_canvas_draw_color(struct vitrine_canvas *canvas, int x, int y, uint32_t color);
void vitrine_canvas_draw_rgb(struct vitrine_canvas *canvas, int x, int y, int r, int g, int b);
void vitrine_canvas_draw_real(struct vitrine_canvas *canvas, int x, int y, float r, float g,
			      float b);
/* From the window or the buffer, whichever is drawn to. Outside it, the background. */
uint32_t vitrine_canvas_pixel(const struct vitrine_canvas *canvas, int x, int y);

/* In the foreground colour, one pixel wide. A segment includes both its ends. */
void vitrine_canvas_debug_segment(struct vitrine_canvas *canvas, int x1, int y1, int x2, int y2);
void vitrine_canvas_big_x(struct vitrine_canvas *canvas);

/* These two draw the background with the pen, so they truly erase only in copy mode. */
void vitrine_canvas_erase_pixel(struct vitrine_canvas *canvas, int x, int y);
void vitrine_canvas_erase_window(struct vitrine_canvas *canvas);

/* On: makes an erased buffer, and draws to it. Off: drops it, and draws to the window. */
void vitrine_canvas_set_buffering(struct vitrine_canvas *canvas, bool on);
void vitrine_canvas_draw_to_window(struct vitrine_canvas *canvas);
/* These three do nothing while buffering is off, and pay no heed to the pen's mode. */
void vitrine_canvas_draw_to_buffer(struct vitrine_canvas *canvas);
void vitrine_canvas_erase_buffer(struct vitrine_canvas *canvas);
/* Copies the buffer to the window, so that no frame shows only part of it. */
void vitrine_canvas_show_buffer(struct vitrine_canvas *canvas);

/* Setting a colour changes no pixel. */
uint32_t vitrine_canvas_foreground(const struct vitrine_canvas *canvas);
void vitrine_canvas_set_foreground(struct vitrine_canvas *canvas, uint32_t color);
void vitrine_canvas_set_foreground_rgb(struct vitrine_canvas *canvas, int r, int g, int b);
void vitrine_canvas_set_foreground_real(struct vitrine_canvas *canvas, float r, float g, float b);
uint32_t vitrine_canvas_background(const struct vitrine_canvas *canvas);
void vitrine_canvas_set_background(struct vitrine_canvas *canvas, uint32_t color);
void vitrine_canvas_set_background_rgb(struct vitrine_canvas *canvas, int r, int g, int b);
void vitrine_canvas_set_background_real(struct vitrine_canvas *canvas, float r, float g, float b);

enum vitrine_pen_mode vitrine_canvas_pen_mode(const struct vitrine_canvas *canvas);
bool vitrine_canvas_set_pen_mode(struct vitrine_canvas *canvas, enum vitrine_pen_mode mode);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
