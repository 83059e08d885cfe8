/* Where --out puts things. */
#ifndef AIV_HOST_RUN_SAVE_H
#define AIV_HOST_RUN_SAVE_H

#include "host/run/job.h"

/* A file name for any text: its own, short enough, and never a way out of the folder. */
void save_file_name(const char *text, char name[RUN_FOLDER_BYTES]);

#endif
