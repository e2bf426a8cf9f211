/* The built-in suite passes on a driver that works, and fails on one that does not. */
#include <string.h>

#include "check/specimen.h"
#include "support/faults.h"
#include "support/rigged.h"

#define CHECK "check --allow-software --frames 1"

TEST(it_passes_on_llvmpipe)
{
	const struct outcome *outcome = program_run(CHECK " --json");

	expect_outcome(outcome, 0, "llvmpipe");
	assert_int_equal(number_in(outcome_json(outcome), "passed"), specimen_count());
	assert_false(file_exists("check-failures"));
}

/* .ci/run tries every case there. Under another name, llvmpipe gets buffers and multisampling. */
TEST(a_share_of_it_passes_on_softpipe_and_as_on_a_gpu)
{
	mock_set("MOCK_GPUS", true);
	expect_outcome(program_run("check --frames 1 --filter 'anti*'"), 0, "2 passed");
	setenv("GALLIUM_DRIVER", "softpipe", 1);
	expect_outcome(program_run("check --device softpipe --frames 1 --shard 1/13"), 0,
		       "Renderer  softpipe");
}

TEST(each_fault_in_a_shader_is_caught)
{
	assert_true(fault_count >= 10);
	for (const struct fault *fault = faults; fault < faults + fault_count; fault++) {
		fault_inject(fault);

		const struct outcome *outcome = program_run(CHECK " --filter %s", fault->specimen);

		/* A shader that does not compile would prove nothing. */
		if (outcome->status != 1 || !strstr(outcome->out, "pixels are wrong"))
			fail_msg("breaking %s went unnoticed: is it still in shaders/?\n%s%s",
				 fault->name, outcome->out, outcome->err);
	}
}

TEST(a_blank_picture_fails)
{
	mock_set("MOCK_BLANK", true);
	expect_outcome(program_run(CHECK " --filter flat"), 1, "flat: the picture is blank");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIGGED_TEST(it_passes_on_llvmpipe),
		RIGGED_TEST(a_share_of_it_passes_on_softpipe_and_as_on_a_gpu),
		RIGGED_TEST(each_fault_in_a_shader_is_caught),
		RIGGED_TEST(a_blank_picture_fails),
	};

	return cmocka_run_group_tests(tests, rigged_setup, program_teardown);
}
