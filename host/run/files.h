/* Finding the case files of a suite. */
#ifndef AIV_HOST_RUN_FILES_H
#define AIV_HOST_RUN_FILES_H

#include "host/run/suite.h"

/* Adds a file, or the YAML files below a folder in byte order. No file is added twice. */
void suite_add_path(suite *s, const char *path);

/* Records a file that must not be overwritten; false if it was recorded before. */
bool suite_add_input(suite *s, const char *path);

#endif
