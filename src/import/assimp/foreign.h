/* What vitrine-assimp writes to its standard error: why it failed, or else this. */
#pragma once

/* The digit of an up_axis follows. The GLB is on its standard output. */
#define FOREIGN_DONE "converted with up axis "
