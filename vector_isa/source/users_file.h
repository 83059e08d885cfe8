/* Which source files reports speak of. */
#ifndef AIV_SOURCE_USERS_FILE_H
#define AIV_SOURCE_USERS_FILE_H

#include <stdbool.h>

/* False for the headers of aivsim and of the C++ library. */
bool aiv_is_users_file(const char *path);

#endif
