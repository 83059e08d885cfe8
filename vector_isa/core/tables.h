/* The constant arrays of an Ascend C source, which the device keeps in GM. */
#ifndef AIV_CORE_TABLES_H
#define AIV_CORE_TABLES_H

#include "vector_isa/core/core.h"

/* The array that holds the address, or NULL. It becomes an input of the run on first use. */
const aiv_gm *aiv_table_at(aiv_core *core, const void *address);

#endif
