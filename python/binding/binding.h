/* All that the Python module calls in its own process. None of it runs a user's code. cffi reads
 * this file as it is, after dropping the lines that start with #. */
#ifndef AIV_PYTHON_BINDING_H
#define AIV_PYTHON_BINDING_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(default)

/* Judges an array. `request` has `tolerance` and the forms of `actual`, `expected` and perhaps
 * `competitor`, in the keys of a case. The answer is JSON for aivpy_free, or NULL without memory.
 */
char *aivpy_judge(const char *request, void *actual, void *expected, void *competitor);
void aivpy_free(char *text);

/* A file of memory, or -1. The Python of conda has no os.memfd_create. */
int aivpy_create_file(void);

/* Unlike Python's own mappings, it needs no open file, and suits huge pages. NULL if it fails. */
void *aivpy_map(int file, int64_t bytes, bool is_shared);
void aivpy_unmap(void *memory, int64_t bytes);

/* For megabytes, where they are quicker than NumPy: the copy goes past the caches. */
void aivpy_copy(void *to, const void *from, int64_t bytes, int threads);
bool aivpy_equal(const void *a, const void *b, int64_t bytes, int threads);

#pragma GCC visibility pop

#endif
