/* The tables of messages, in words. */
#pragma once

#include "script/class.h"

/* Lines of plain text. */
void write_help(struct writing *out, const struct class *class);
/* Markdown, for every class. */
void write_reference(struct writing *out);
