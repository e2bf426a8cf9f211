/* How vitrine-assimp reports, on its standard error: a line that says why it failed, or else this.
 */
#pragma once

/* The digit of an up_axis follows. The GLB is on its standard output. */
#define FOREIGN_DONE "converted with up axis "
