/* What this build offers: operators, devices, precision modes and kinds of finding. */
#ifndef AIV_HOST_REPORT_CATALOG_H
#define AIV_HOST_REPORT_CATALOG_H

#include <jansson.h>
#include <stdio.h>

json_t *catalog_create(void);
void catalog_print(FILE *stream, const json_t *catalog);

#endif
