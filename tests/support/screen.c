#include "support/screen.h"

#include <stdlib.h>

#include "support/program.h"
#include "support/test.h"
#include "vitrine.h"

static Pint last_error;

static void note_error(Pint error, Pint function, const char *file)
{
	(void)function, (void)file;
	last_error = error;
}

Pint screen_error(void)
{
	Pint error = last_error;

	last_error = 0;
	return error;
}

int screen_setup(void **state)
{
	(void)state;
	unsetenv("VITRINE_OUTPUT");
	setenv("VITRINE_SIZE", "60x40", 1);
	pset_err_hand(note_error, NULL);
	popen_phigs(PDEF_ERR_FILE, PDEF_MEM_SIZE);
	popen_ws(SCREEN, NULL, phigs_ws_type_x_tool);
	return screen_error();
}

int screen_teardown(void **state)
{
	(void)state;
	pemergency_close_phigs();
	return screen_error();
}

unsigned file_pixel(const char *path, int x, int y)
{
	struct image image = read_png(path);
	struct rgba8 pixel = image.pixels[(image.height - 1 - y) * image.width + x];

	free(image.pixels);
	return (unsigned)(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

unsigned shown_pixel(Pint ws, int x, int y)
{
	pescape(PUESC_SAVE_PICTURE, &(Pescape_in_data){ .escape_in_u251 = { ws, "shown.png" } },
		NULL, NULL);
	assert_int_equal(screen_error(), 0);
	return file_pixel("shown.png", x, y);
}

unsigned seen_at(int x, int y)
{
	struct vitrine_picture picture;

	assert_true(vitrine_read_picture(SCREEN, &picture));

	uint32_t color = picture.pixels[y * picture.width + x];

	free(picture.pixels);
	return color;
}

void fill_band(Pfloat left, Pfloat right, Pfloat z)
{
	Ppoint3 corners[] = { { left, 0, z }, { right, 0, z }, { right, 1, z }, { left, 1, z } };

	pfill_area3(&(Ppoint_list3){ 4, corners });
}

void paint_band(Pint color, Pfloat left, Pfloat right, Pfloat z)
{
	pset_int_style(PSTYLE_SOLID);
	pset_int_colr_ind(color);
	fill_band(left, right, z);
}

void post_square(Pint structure, Pint color, Pfloat priority)
{
	popen_struct(structure);
	paint_band(color, 0, 1, 0);
	pclose_struct();
	ppost_struct(SCREEN, structure, priority);
}
