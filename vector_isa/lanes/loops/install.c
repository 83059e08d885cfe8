#include "vector_isa/lanes/loops/loop.h"
#include "vector_isa/lanes/targets.h"

void TARGETED(aiv_install)(aiv_lanes *table) {
    TARGETED(aiv_install_arithmetic)(table);
    TARGETED(aiv_install_bitwise)(table);
    TARGETED(aiv_install_casts)(table);
    TARGETED(aiv_install_math)(table);
    TARGETED(aiv_install_matrix)(table);
    TARGETED(aiv_install_permutes)(table);
    TARGETED(aiv_install_registers)(table);
    TARGETED(aiv_install_selects)(table);
    TARGETED(aiv_install_trees)(table);
}
