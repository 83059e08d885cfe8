/* Reading text files, however they were saved. */
#ifndef AIV_BASE_INPUT_H
#define AIV_BASE_INPUT_H

#include "host/base/arena.h"
#include "host/base/error.h"
#include "host/base/text.h"

enum { AIV_MAX_TEXT_BYTES = 16 << 20 };

/* `bytes` has a terminator after its `size` bytes. */
typedef struct aiv_text {
    const char *name; /* for messages */
    const char *bytes;
    size_t size;
} aiv_text;

/* Copies a file's bytes without their byte order mark, turning UTF-16 into UTF-8. */
bool aiv_text_decode(aiv_arena *arena, const char *name, const void *bytes, size_t size,
                     aiv_text *text, aiv_error *error);
/* Reads a file or a pipe, and decodes it. */
bool aiv_text_read(aiv_arena *arena, const char *path, aiv_text *text, aiv_error *error);

/* For a file that is read more than once, which a pipe or a terminal cannot be. */
bool aiv_check_regular_file(const char *path, aiv_error *error);

/* The position that follows `size` bytes which start at `from`. Columns count characters. */
aiv_location aiv_location_after(aiv_location from, const char *bytes, size_t size);

#endif
