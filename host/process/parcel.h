/* A message of a known size on a stream socket, with a few open files. */
#ifndef AIV_HOST_PROCESS_PARCEL_H
#define AIV_HOST_PROCESS_PARCEL_H

#include <stdbool.h>
#include <stddef.h>

enum { PARCEL_MAX_FILES = 16 };

typedef struct parcel_files {
    size_t count;
    int items[PARCEL_MAX_FILES];
} parcel_files;

bool parcel_send(int socket, const void *bytes, size_t size, const parcel_files *files);
/* False once the other end is closed. The caller closes the files. */
bool parcel_receive(int socket, void *bytes, size_t size, parcel_files *files);
void parcel_close(parcel_files *files);

#endif
