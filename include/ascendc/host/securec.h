// The bounds-checked string functions of libboundscheck.
#pragma once

#include <cerrno>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define EOK 0
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162
#define EOVERLAP_AND_RESET 182
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL

using errno_t = int;

extern "C" {
errno_t memset_s(void *dest, size_t capacity, int byte, size_t count);
errno_t memcpy_s(void *dest, size_t capacity, const void *source, size_t count);
errno_t memmove_s(void *dest, size_t capacity, const void *source, size_t count);
errno_t strcpy_s(char *dest, size_t capacity, const char *source);
errno_t strncpy_s(char *dest, size_t capacity, const char *source, size_t count);
errno_t strcat_s(char *dest, size_t capacity, const char *source);
errno_t strncat_s(char *dest, size_t capacity, const char *source, size_t count);
// These give the length, or -1 if the text did not fit.
int sprintf_s(char *dest, size_t capacity, const char *format, ...);
int vsprintf_s(char *dest, size_t capacity, const char *format, va_list args);
int snprintf_s(char *dest, size_t capacity, size_t count, const char *format, ...);
int vsnprintf_s(char *dest, size_t capacity, size_t count, const char *format, va_list args);
}
