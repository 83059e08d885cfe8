/* Files that are written whole or not at all. */
#ifndef AIV_BASE_OUTPUT_H
#define AIV_BASE_OUTPUT_H

#include "host/base/error.h"

#include <limits.h>
#include <stdio.h>

/* Write to `stream` without checking each call: aiv_output_commit finds any failure. */
typedef struct aiv_output {
    FILE *stream;
    char path[PATH_MAX];
    char temporary[PATH_MAX]; /* "" if it is written in place */
    bool in_place;            /* a pipe, a terminal or a device, which cannot be replaced */
} aiv_output;

/* Until the commit the file has a hidden name beside its own, which is in the list of
 * host/base/temporary.h. A symbolic link is written through. */
bool aiv_output_open(aiv_output *output, const char *path, aiv_error *error);
/* Closes the stream, and puts the file in its place. On failure, the old file is untouched. */
bool aiv_output_commit(aiv_output *output, aiv_error *error);
/* Closes the stream, and keeps nothing. Harmless after a commit or a failed open. */
void aiv_output_abandon(aiv_output *output);
/* Keeps nothing either, but hands over the stream, which can be read too, as a file with no name.
 * Not for an output that is written in place. */
FILE *aiv_output_detach(aiv_output *output);

/* Creates a folder and its parents, unless they exist. */
bool aiv_make_folders(const char *path, aiv_error *error);

#endif
