/* A suite's list, cut into words. docs/testing-gpus.md gives the format. */
#pragma once

#include "base/array.h"
#include "base/error.h"

#define LIST_EXTENSION ".suite"

struct list_line {
	size_t number;
	char **words; /* At least one, and then NULL. They point into the list's text. */
};

/* Zeroed, it is empty. */
struct list {
	char *text;
	ARRAY(struct list_line) lines; /* Those that have words. */
};

/* By its name alone. */
bool list_is_file(const char *path);
/* Call list_finish() even on failure. */
bool list_read(struct list *list, const char *path, struct error *error);
void list_finish(struct list *list);
