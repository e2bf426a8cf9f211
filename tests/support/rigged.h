/* For tests of `vitrine render` and `vitrine check`, on tests/check/mock-driver.c. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>

#include "support/program.h"
#include "support/test.h"

#define TRIANGLE "v -1 -1 0\nv 1 -1 0\nv 0 1 1\nf 1 2 3\n"
#define SQUARE "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"

/* In place of program_setup(). The program then sees one device, in software. */
int rigged_setup(void **state);
/* One of the mock's variables, until the end of the test. */
void mock_set(const char *variable, int value);
int rigged_reset(void **state);
#define RIGGED_TEST(name) cmocka_unit_test_teardown(name, rigged_reset)

/* The status, and a text that is in its output or its messages. */
void expect_outcome(const struct outcome *outcome, int status, const char *wanted);
/* What it printed. It lasts until the next call. */
const cJSON *outcome_json(const struct outcome *outcome);
double number_in(const cJSON *object, const char *key);
const char *text_in(const cJSON *object, const char *key);

bool file_exists(const char *path);
/* It ends with a zero, and lasts until the next call. `size` may be NULL. */
const char *file_contents(const char *path, size_t *size);
bool files_are_equal(const char *one, const char *other);
