/* Tiles give the picture that one pass does. */
#include <stdlib.h>
#include <string.h>

#include "check/compare.h"
#include "check/specimen.h"
#include "support/test.h"

/* Those whose pixels depend on where they are in the picture. */
static const char *const names[] = { "hatches",	    "dashes",	  "markers",	  "wide-lines",
				     "thin-lines",  "points",	  "views",	  "transparency",
				     "hollow-rims", "wide-edges", "antialiasing", "mipmaps" };

static struct specimen *specimen_called(const char *name)
{
	struct error error;
	size_t index = 0;

	while (strcmp(specimen_name(index), name) != 0)
		assert_true(++index < specimen_count());
	return specimen_create(index, &error);
}

static void draw_all(struct darkroom_options options, struct image pictures[])
{
	struct error error;
	struct darkroom *darkroom = darkroom_create(&options, &error);

	assert_non_null(darkroom);
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		struct specimen *specimen = specimen_called(names[i]);
		struct subject subject = specimen_subject(specimen);

		/* Neither is a multiple of a tile's size, or of a hatch's period. */
		subject.width = 203;
		subject.height = 131;
		assert_true(darkroom_draw(darkroom, &subject, &pictures[i], &error));
		specimen_destroy(specimen);
	}
	darkroom_destroy(darkroom);
}

static void expect_same_in_tiles(bool casts_rays, size_t most_different)
{
	struct image whole[ARRAY_LENGTH(names)], tiled[ARRAY_LENGTH(names)];

	draw_all((struct darkroom_options){ .casts_rays = casts_rays }, whole);
	draw_all((struct darkroom_options){ .casts_rays = casts_rays, .tile_size = 75 }, tiled);
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		struct comparison comparison;
		struct error reason;

		if (!compare_pictures(&whole[i], &tiled[i], 1, &comparison, &reason) ||
		    comparison.different > most_different)
			fail_msg("%s: %zu pixels differ", names[i], comparison.different);
		free(comparison.chart.pixels);
		free(whole[i].pixels);
		free(tiled[i].pixels);
	}
}

TEST(by_the_ray_caster_they_are_the_same)
{
	expect_same_in_tiles(true, 0);
}

TEST(by_a_driver_only_a_few_pixels_at_edges_round_the_other_way)
{
	expect_same_in_tiles(false, 20);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(by_the_ray_caster_they_are_the_same),
		cmocka_unit_test(by_a_driver_only_a_few_pixels_at_edges_round_the_other_way),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
