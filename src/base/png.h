/* Writes PNG files with 8 bits a channel. */
#pragma once

#include "base/image.h"
#include "base/outfile.h"

/* Writes opaque RGB, to a path as outfile_open() takes it. */
bool png_write(const struct image *image, const char *path, struct error *error);

/* The same bytes, in memory that the caller frees. NULL if there is none to be had. */
char *png_encode(const struct image *image, size_t *size);

/* For a picture that comes a few rows at a time. It borrows the file. */
struct png_writer;

struct png_writer *png_writer_create(struct outfile *file, int width, int height, bool has_alpha);
/* Accepts NULL. */
void png_writer_destroy(struct png_writer *writer);
/* Rows come from the top down, and the last one completes the PNG. */
bool png_writer_add(struct png_writer *writer, const struct image *rows, struct error *error);
