/* Stands a model upright: on the screen, +Y is up. */
#pragma once

#include "base/matrix.h"
#include "import/up-axis.h"

/* The quarter or half turn that takes the axis to +Y. */
struct mat4 up_axis_turn(enum up_axis up);
