/* Ascend C gives its buffers no names, so reports take them from the source. */
#ifndef AIV_SOURCE_BUFFER_NAME_H
#define AIV_SOURCE_BUFFER_NAME_H

#include "aivsim/sim.h"

/* The first argument of the InitBuffer at this line, or else the variable that the line sets. The
 * caller frees it. NULL if the line has neither, or cannot be read. */
char *aiv_read_buffer_name(aiv_source_line at);

#endif
