/* The built-in scene: an armillary sphere round a globe and its magnetic field. */
#pragma once

#include "import/import.h"

struct model demo_create(bool ignore_colors);
