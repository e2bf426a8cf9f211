/* Draws the sketch both ways, by the ray caster and by OpenGL ES, and checks both pictures. */
#pragma once

#include "support/faults.h"
#include "support/sketch.h"
#include "support/test.h"

enum path {
	PATH_RAY_CASTER,
	PATH_GLES,
	PATH_COUNT,
};

/* Each test starts with an empty sketch, one sample a pixel and the shaders as they are. */
#define EASEL_TEST(name) cmocka_unit_test_setup(name, easel_setup)
int easel_setup(void **state);

/*
 * For main(). Runs the tests with the driver as it is. Then it runs the program again, drawing as
 * on a GPU and with Mesa held to OpenGL ES 3.0.
 */
#define EASEL_RUN(tests) easel_run(tests, ARRAY_LENGTH(tests))
int easel_run(const struct CMUnitTest *tests, size_t count);

/* These last until the end of the test. */
void easel_set_samples(int samples);
void easel_break_shaders(const struct fault *fault);

void draw(void);
/* From the last draw(). */
const struct image *drawn(enum path path);
unsigned easel_program_count(void);

/* Both paths drew that colour at (x, y), to within `levels` / 255. */
#define expect_within(levels, x, y, ...) \
	easel_expect(x, y, (struct vec3){ __VA_ARGS__ }, levels, __FILE__, __LINE__)
#define expect_color(x, y, ...) expect_within(1, x, y, __VA_ARGS__)
#define expect_grey(x, y, value) expect_within(1, x, y, value, value, value)
void easel_expect(int x, int y, struct vec3 color, int levels, const char *file, int line);

/*
 * If VITRINE_TEST_PICTURES names a folder, saves both pictures there side by side as a PPM, and
 * beside them `chart` unless that is NULL. A failed expectation does this by itself.
 */
void easel_save(const char *name, const struct image *chart);
