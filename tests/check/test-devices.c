/* Choosing a device, and soaking it. */
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/faults.h"
#include "support/rigged.h"

#define ONE_CASE "check --frames 1 --filter points"
#define SOAK "check --allow-software --filter points --json --soak"

TEST(software_fails_unless_it_was_asked_for)
{
	const struct outcome *outcome = program_run(ONE_CASE " --json --junit run.xml");
	const cJSON *report = outcome_json(outcome);

	expect_outcome(outcome, 1, "is a software renderer");
	assert_true(cJSON_IsFalse(cJSON_GetObjectItem(report, "ok")));
	assert_true(cJSON_IsTrue(cJSON_GetObjectItem(report, "software")));
	assert_non_null(strstr(text_in(report, "renderer"), "pipe"));
	assert_non_null(strstr(text_in(report, "driver"), "Mesa"));
	assert_non_null(strstr(file_contents("run.xml", NULL), "errors=\"1\""));
	expect_outcome(program_run(ONE_CASE " --device 0"), 1, "is a software renderer");
	expect_outcome(program_run(ONE_CASE " --device software"), 0, "in software");
}

TEST(a_gpu_is_chosen_by_index_node_or_name)
{
	static const char *const cases[][2] = {
		{ "", "Device    2 (GPU)" },
		{ "--device 3", "Renderer  Mali-G52" },
		{ "--device /dev/null", "Device    3 (/dev/null)" },
		{ "--device by-path", "Device    3 (/dev/null)" },
		{ "--device h100", "Driver    NVIDIA Corporation" },
		{ "--device panfrost", "Renderer  Mali-G52" },
	};

	mock_set("MOCK_GPUS", true);
	assert_int_equal(symlink("/dev/zero", "by-path"), 0);
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		expect_outcome(program_run(ONE_CASE " %s", cases[i][0]), 0, cases[i][1]);
}

TEST(no_other_device_stands_in_for_the_one_asked_for)
{
	static const char *const cases[][2] = {
		{ "radeon", "2 (GPU) NVIDIA H100" },
		{ "100", "there is no device \"100\"" },
		{ "0", "device 0: cannot start EGL" },
		{ "/dev/random", "is a software renderer" },
	};

	mock_set("MOCK_GPUS", true);
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		expect_outcome(program_run(ONE_CASE " --device %s", cases[i][0]), 1, cases[i][1]);
}

TEST(software_does_not_take_over_after_a_reset)
{
	mock_set("MOCK_GPUS", true);
	mock_set("MOCK_RESET_AT", 1);
	mock_set("MOCK_FALLS_BACK", true);

	const struct outcome *outcome = program_run("check --filter 'thin-*'");

	expect_outcome(outcome, 1, "did not come back after a reset: llvmpipe");
	expect_outcome(outcome, 1, "0 passed, 1 failed");
}

TEST(a_reset_fails_one_case_and_the_rest_go_on)
{
	mock_set("MOCK_RESET_AT", 2);

	const struct outcome *outcome = program_run("check --allow-software --filter 'thin-*'");

	expect_outcome(outcome, 1, "thin-lines: the GPU was reset");
	expect_outcome(outcome, 1, "1 passed, 1 failed");
}

static const cJSON *soak_of(const struct outcome *outcome)
{
	return cJSON_GetObjectItem(outcome_json(outcome), "soak");
}

TEST(a_steady_soak_passes)
{
	const struct outcome *outcome = program_run(SOAK " 0.1s --html soak.html");
	const cJSON *soak = soak_of(outcome);
	const cJSON *sample = cJSON_GetArrayItem(cJSON_GetObjectItem(soak, "samples"), 0);

	expect_outcome(outcome, 0, "0 differing, 0 GPU resets");
	assert_true(number_in(soak, "seconds") >= 0.1 && number_in(soak, "frames") >= 2);
	assert_true(number_in(sample, "rss_mb") > 1 && number_in(sample, "frame_ms_max") > 0);
	assert_non_null(strstr(file_contents("soak.html", NULL), "<polyline"));
}

TEST(a_soak_that_is_steadily_wrong_fails)
{
	fault_inject(&faults[0]);
	expect_outcome(
		program_run("check --allow-software --soak 0.01 --filter %s", faults[0].specimen),
		1, "pixels are wrong");
}

TEST(a_soak_reports_one_wrong_bit)
{
	mock_set("MOCK_STRAY_AT", 2);

	const struct outcome *outcome = program_run(SOAK " 0.05");

	expect_outcome(outcome, 1, "in frame 2, 1 pixels differ");
	assert_int_equal(number_in(soak_of(outcome), "differing_frames"), 1);
	assert_true(file_exists("check-failures/points.difference.png"));
}

TEST(a_soak_reports_a_reset)
{
	mock_set("MOCK_RESET_AT", 2);

	const struct outcome *outcome = program_run(SOAK " 0.2");

	expect_outcome(outcome, 1, "the GPU was reset");
	assert_int_equal(number_in(soak_of(outcome), "resets"), 1);
	assert_int_equal(number_in(soak_of(outcome), "differing_frames"), 0);
}

TEST(an_interrupted_soak_still_reports_and_does_not_pass)
{
	write_text("stderr", "");

	pid_t pid = program_start(SOAK " 1h");

	while (!strstr(file_contents("stderr", NULL), "Device")) {
		assert_int_equal(waitpid(pid, NULL, WNOHANG), 0);
		usleep(10000);
	}
	kill(pid, SIGTERM);

	const struct outcome *outcome = program_wait(pid);

	assert_int_equal(outcome->status, 1);
	assert_string_equal(text_in(outcome_json(outcome), "error"), "the soak was interrupted");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIGGED_TEST(software_fails_unless_it_was_asked_for),
		RIGGED_TEST(a_gpu_is_chosen_by_index_node_or_name),
		RIGGED_TEST(no_other_device_stands_in_for_the_one_asked_for),
		RIGGED_TEST(software_does_not_take_over_after_a_reset),
		RIGGED_TEST(a_reset_fails_one_case_and_the_rest_go_on),
		RIGGED_TEST(a_steady_soak_passes),
		RIGGED_TEST(a_soak_that_is_steadily_wrong_fails),
		RIGGED_TEST(a_soak_reports_one_wrong_bit),
		RIGGED_TEST(a_soak_reports_a_reset),
		RIGGED_TEST(an_interrupted_soak_still_reports_and_does_not_pass),
	};

	return cmocka_run_group_tests(tests, rigged_setup, program_teardown);
}
