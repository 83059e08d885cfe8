/* Small allocations that are freed together. Input limits keep them small, so their callers do not
 * check them: running out of memory here leaves the innermost aiv_try. */
#ifndef AIV_BASE_ARENA_H
#define AIV_BASE_ARENA_H

#include "host/base/error.h"

#include <stdarg.h>
#include <stddef.h>

/* Start from zeros. */
typedef struct aiv_arena {
    struct aiv_arena_block *blocks;
} aiv_arena;

/* Zeroed, and never NULL. */
void *aiv_arena_allocate(aiv_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
#define AIV_NEW(arena, type, count) ((type *)aiv_arena_allocate(arena, count, sizeof(type)))

/* `length` bytes of text, with a terminator added. */
char *aiv_arena_copy(aiv_arena *arena, const char *text, size_t length)
    __attribute__((returns_nonnull));
char *aiv_arena_printf(aiv_arena *arena, const char *format, ...) AIV_PRINTF_LIKE(2, 3)
    __attribute__((returns_nonnull));
char *aiv_arena_vprintf(aiv_arena *arena, const char *format, va_list arguments)
    AIV_PRINTF_LIKE(2, 0) __attribute__((returns_nonnull));

/* Frees everything. The arena can be used again. */
void aiv_arena_clear(aiv_arena *arena);

/* Returns `pointer`, or leaves the innermost aiv_try if it is NULL. Not for parallel regions. */
void *aiv_allocated(void *pointer) __attribute__((returns_nonnull));

/* Calls work(context). False, and an error, if that ran out of memory; what only its own variables
 * held is then lost. Every call of the engine must be made inside one. */
bool aiv_try(void (*work)(void *context), void *context, aiv_error *error);

#endif
