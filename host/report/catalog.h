/* What this build offers: operators, devices, precision modes and kinds of finding. */
#ifndef AIV_HOST_REPORT_CATALOG_H
#define AIV_HOST_REPORT_CATALOG_H

#include "aivsim/operator.h"

#include <stdio.h>

void catalog_print(FILE *stream);

const char *catalog_attr_kind(aiv_attr_kind kind); /* "floats" */

#endif
