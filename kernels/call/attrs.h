#ifndef AIV_KERNELS_CALL_ATTRS_H
#define AIV_KERNELS_CALL_ATTRS_H

#include "aivsim/operator.h"

/* Checks each attribute against its spec, and fills in defaults, `choice` and `number`. */
aiv_status aiv_resolve_attrs(aiv_call *call);

#endif
