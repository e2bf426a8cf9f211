/* What opening a workstation needs to know of its type. Use with the lock held. */
#pragma once

#include "phigs/station/station.h"

/* By its nature, or because the environment says so. */
bool station_type_is_headless(const struct station_type *type);
/* The error, with its cause explained, if no display is connected. */
Pint station_check_display(void);
/* With a number of its own. */
struct station_type station_type_specific(const struct station_type *generic);
/* VITRINE_OUTPUT, or NULL. */
const char *station_output_path(void);
/* For each pixel. 0, with the cause explained, if VITRINE_SAMPLES is bad. */
int station_samples(void);
void station_note_display_size(Pint_size size);
