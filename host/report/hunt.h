/* What a hunt found, as text for people. */
#ifndef AIV_HOST_REPORT_HUNT_H
#define AIV_HOST_REPORT_HUNT_H

#include "host/hunt/hunt.h"

#include <stdio.h>

/* "300 runs of 5 kernels, ...". */
const char *text_hunt_effort(aiv_arena *arena, const hunt_report *hunted);
/* `brief` leaves out the starting points. */
void text_hunt(FILE *stream, const hunt_report *hunted, bool brief);
void text_hunt_totals(FILE *stream, const hunt_reports *reports);

#endif
