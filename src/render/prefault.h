/*
 * A software rasterizer's first frame spends a quarter of its time waiting for fresh pages, on one
 * core. Another can ask for them first.
 */
#pragma once

#include <stddef.h>

/* A hint that this thread is about to allocate so much and fill it. Returns at once. */
void prefault_heap(size_t size);
