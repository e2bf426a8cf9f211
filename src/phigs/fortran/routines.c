/* The routines of routines.txt, as routines.awk writes them out. */
#include "phigs/fortran/fortran.h"

#include "phigs-routines.inc"
