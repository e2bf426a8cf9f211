/* Finding a loaded model's parts by name, in the central store. Needs the lock. */
#pragma once

#include "css/store.h"

/* The numbered structure of that name which is nearest to `root` in its network, or NULL. */
const struct structure *parts_find(int64_t root, const char *name);
/* As PHIGS closes. */
void parts_forget(void);
