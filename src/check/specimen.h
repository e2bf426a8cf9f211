/* The scenes of the built-in suite. Each shows off one feature of docs/shading.md. */
#pragma once

#include "check/darkroom.h"

struct specimen;

size_t specimen_count(void);
const char *specimen_name(size_t index);

/* NULL on failure. */
struct specimen *specimen_create(size_t index, struct error *error);
/* Accepts NULL. */
void specimen_destroy(struct specimen *specimen);
struct subject specimen_subject(const struct specimen *specimen);
