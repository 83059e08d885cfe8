/* Each SIMD target's build of loops/ has one entry point, which puts its loops into a table that
 * already holds the scalar ones. */
#ifndef AIV_LANES_TARGETS_H
#define AIV_LANES_TARGETS_H

#include "vector_isa/lanes/lanes.h"

void aiv_install_portable(aiv_lanes *table);
void aiv_install_avx2(aiv_lanes *table);
void aiv_install_avx512(aiv_lanes *table);

#endif
