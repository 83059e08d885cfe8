#include "host/base/input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uniconv.h>

static bool starts_with(const void *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static bool decode_utf16(aiv_arena *arena, const char *bytes, size_t size, aiv_text *text) {
    char *decoded = AIV_NEW(arena, char, 2 * size + 1); /* enough, so the call allocates none */
    text->bytes = decoded;
    text->size = 2 * size;
    return u8_conv_from_encoding("UTF-16", iconveh_error, bytes, size, NULL, (uint8_t *)decoded,
                                 &text->size) != NULL;
}

/* `bytes` are in the arena, with a zero after them. */
static bool decode(aiv_arena *arena, const char *name, const char *bytes, size_t size,
                   aiv_text *text, aiv_error *error) {
    if (size > AIV_MAX_TEXT_BYTES) {
        return aiv_fail(error, aiv_whole_file(name),
                        "the file is larger than the limit of %d MiB; split it, or move its "
                        "values to .npy files",
                        AIV_MAX_TEXT_BYTES >> 20);
    }
    if (starts_with(bytes, size, "PK\x03\x04")) {
        return aiv_fail(error, aiv_whole_file(name),
                        "this is a zip archive, not text; save a workbook as CSV UTF-8");
    }
    *text = (aiv_text){.name = aiv_arena_copy(arena, name, strlen(name))};
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF")) {
        return decode_utf16(arena, bytes, size, text) ||
               aiv_fail(error, aiv_whole_file(name), "broken UTF-16; save the file as UTF-8");
    }
    const size_t mark = starts_with(bytes, size, "\xEF\xBB\xBF") ? 3 : 0;
    text->size = size - mark;
    text->bytes = bytes + mark;
    return true;
}

bool aiv_text_decode(aiv_arena *arena, const char *name, const void *bytes, size_t size,
                     aiv_text *text, aiv_error *error) {
    return decode(arena, name, aiv_arena_copy(arena, bytes, size), size, text, error);
}

/* One byte more than the file has or may have. */
static size_t room_for(FILE *file) {
    struct stat status;
    const bool is_known = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
                          status.st_size < AIV_MAX_TEXT_BYTES;
    return (is_known ? (size_t)status.st_size : AIV_MAX_TEXT_BYTES) + 1;
}

bool aiv_text_read(aiv_arena *arena, const char *path, aiv_text *text, aiv_error *error) {
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return aiv_fail(error, aiv_whole_file(path), "cannot read: %s", strerror(errno));
    }
    const size_t room = room_for(file);
    char *bytes = AIV_NEW(arena, char, room + 1);
    const size_t size = fread(bytes, 1, room, file);
    const char *cause = ferror(file) ? strerror(errno) : NULL;
    if (size == room && size <= AIV_MAX_TEXT_BYTES) {
        cause = "the file is still being written";
    }
    const bool read = cause != NULL
                          ? aiv_fail(error, aiv_whole_file(path), "cannot read: %s", cause)
                          : decode(arena, path, bytes, size, text, error);
    (void)fclose(file);
    return read;
}

bool aiv_check_regular_file(const char *path, aiv_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return aiv_fail(error, aiv_whole_file(path), "cannot read: %s", strerror(errno));
    }
    return S_ISREG(status.st_mode) ||
           aiv_fail(error, aiv_whole_file(path), "cannot read: not a regular file");
}

aiv_location aiv_location_after(aiv_location from, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) {
            ++from.line;
            from.column = 1;
        } else if (((unsigned char)bytes[i] & 0xC0U) != 0x80U) {
            ++from.column;
        }
    }
    return from;
}
