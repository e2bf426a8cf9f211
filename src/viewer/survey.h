/* A look at the machine's cards and input devices, which changes nothing. */
#pragma once

#include <cJSON.h>

/* The object that docs/kiosk.md describes. Its strings are clean. The caller deletes it. */
cJSON *survey_machine(void);
