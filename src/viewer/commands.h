/* What the program can be asked to do. Results go to standard output, which the caller checks. */
#pragma once

#include "viewer/options/options.h"

bool command_show(const struct options *options, struct error *error);
bool command_render(const struct options *options, struct error *error);
bool command_send(const struct options *options, struct error *error);
bool command_info(const struct options *options, struct error *error);
/* `start_us` is when the program started. */
bool command_bench(const struct options *options, uint64_t start_us, struct error *error);
bool command_check(const struct options *options, struct error *error);
bool command_probe(const struct options *options, struct error *error);
void command_help(enum command command);
