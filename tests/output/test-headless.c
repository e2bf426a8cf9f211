#include <GLES3/gl3.h>
#include <stdlib.h>
#include <string.h>

#include "output/choices.h"
#include "output/output.h"
#include "support/test.h"

static struct output *open_device(const char *device, struct error *error)
{
	return output_create(&(struct output_options){ .device = device }, error);
}

static void assert_context_draws(void)
{
	static const uint8_t magenta[4] = { 255, 0, 255, 255 };
	uint8_t pixel[4] = { 0 };
	GLuint framebuffer, color;
	GLint major = 0;

	glGetIntegerv(GL_MAJOR_VERSION, &major);
	assert_true(major >= 3);
	glGenRenderbuffers(1, &color);
	glBindRenderbuffer(GL_RENDERBUFFER, color);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
	glClearColor(1, 0, 1, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
	assert_memory_equal(pixel, magenta, sizeof(magenta));
}

TEST(an_output_draws_and_can_be_made_again)
{
	struct error error;

	for (int round = 0; round < 2; round++) {
		struct output *output = open_device(NULL, &error);

		assert_non_null(output);
		assert_context_draws();
		output_destroy(output);
	}
}

TEST(destroying_one_output_spares_another)
{
	struct error error;
	struct output *first = open_device(NULL, &error), *second = open_device(NULL, &error);

	output_destroy(first);
	assert_context_draws();
	output_destroy(second);
}

TEST(an_absent_device_is_an_error_that_lists_the_real_ones)
{
	static const char *const names[] = { "99", "-1", "", "0x", "/dev/null", "/dev/dri/card99" };
	struct error error;

	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		assert_null(open_device(names[i], &error));
		assert_non_null(strstr(error.message, "there is no device"));
		assert_non_null(strstr(error.message, names[i]));
		assert_non_null(strstr(error.remedy, "choose from 0 ("));
	}
}

TEST(the_listed_software_device_can_be_chosen)
{
	struct error error;

	assert_null(open_device("none", &error));

	char *label = strstr(error.remedy, " (software)");

	assert_non_null(label);
	*label = '\0';

	struct output *output = open_device(strrchr(error.remedy, ' ') + 1, &(struct error){ 0 });

	assert_non_null(output);
	assert_non_null(strstr((const char *)glGetString(GL_RENDERER), "pipe"));
	output_destroy(output);
}

TEST(choices_drop_repeats_and_mark_an_overflow)
{
	struct choices choices = { 0 };

	choices_add(&choices, "DP-10");
	choices_add(&choices, "DP-1");
	choices_add(&choices, "DP-1");
	assert_string_equal(choices.text, "DP-10, DP-1");
	for (int i = 0; i < 1000; i++)
		choices_add(&choices, "%dx", i);
	assert_string_equal(strrchr(choices.text, 'x'), "x, ...");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_output_draws_and_can_be_made_again),
		cmocka_unit_test(destroying_one_output_spares_another),
		cmocka_unit_test(an_absent_device_is_an_error_that_lists_the_real_ones),
		cmocka_unit_test(the_listed_software_device_can_be_chosen),
		cmocka_unit_test(choices_drop_repeats_and_mark_an_overflow),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
