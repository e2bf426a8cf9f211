/* A ZIP file whose parts are XML and images, as 3MF has it. Names are in any letter case. */
#pragma once

#include "import/reader.h"
#include "import/xml.h"

/* What is taken out of a package may come to this, and so many times the package's own size. */
#define PACKAGE_FREE_BYTES ((uint64_t)64 << 20)
#define PACKAGE_MAX_EXPANSION 100

struct package;

/* Opens the import's file. NULL on failure. */
struct package *package_open(struct import *import);
void package_close(struct package *package);

/* The same for every spelling of a part's name, and negative if there is no such part. */
int64_t package_find(struct package *package, const char *name);
/* "FILE: PART", for messages. The caller frees it. */
char *package_place(const struct package *package, const char *name);

bool package_parse(struct package *package, const char *name, const struct xml_handlers *handlers);
/* The caller frees the bytes, which a zero follows. NULL on failure. */
uint8_t *package_read(struct package *package, const char *name, size_t *size);
