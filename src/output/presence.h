/* What /sys says of the displays. Neither call opens a device or needs a permission. */
#pragma once

#include <stdbool.h>

/* Whether a display is connected to any card. */
bool display_is_present(void);
/* Whether any card has a connector, so that one could be. */
bool display_is_possible(void);
