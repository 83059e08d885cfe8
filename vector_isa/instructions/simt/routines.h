#ifndef AIV_INSTRUCTIONS_SIMT_ROUTINES_H
#define AIV_INSTRUCTIONS_SIMT_ROUTINES_H

#include "aivsim/simt.h"

/* The true value, to far more digits than a float has. A Bessel function's order is `y`. */
double aiv_routine_value(aiv_simt_routine routine, double x, double y);

#endif
