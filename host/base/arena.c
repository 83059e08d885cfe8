#include "host/base/arena.h"

#include <assert.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang has this header only where its sanitizer runtimes are installed. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum { BLOCK_BYTES = 16384, ALIGNMENT = alignof(max_align_t) };

struct aiv_arena_block {
    struct aiv_arena_block *next;
    size_t size, used;
    alignas(ALIGNMENT) unsigned char bytes[];
};

static _Thread_local jmp_buf *innermost_try;

bool aiv_try(void (*work)(void *context), void *context, aiv_error *error) {
    jmp_buf *const outer = innermost_try;
    jmp_buf start;
    if (setjmp(start) != 0) {
        innermost_try = outer;
        return aiv_fail(error, aiv_whole_file(NULL), "out of memory");
    }
    innermost_try = &start;
    work(context);
    innermost_try = outer;
    return true;
}

void *aiv_allocated(void *pointer) {
    if (pointer == NULL) {
        assert(innermost_try != NULL);
        longjmp(*innermost_try, 1);
    }
    return pointer;
}

static void add_block(aiv_arena *arena, size_t least) {
    const size_t size = least > BLOCK_BYTES ? least : BLOCK_BYTES;
    struct aiv_arena_block *block = aiv_allocated(malloc(sizeof *block + size));
    *block = (struct aiv_arena_block){.next = arena->blocks, .size = size};
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    arena->blocks = block;
}

void *aiv_arena_allocate(aiv_arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        return aiv_allocated(NULL);
    }
    /* At least one byte stays poisoned after each allocation, so that ASan sees overruns. */
    const size_t taken = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    if (arena->blocks == NULL || arena->blocks->size - arena->blocks->used < taken) {
        add_block(arena, taken);
    }
    void *memory = arena->blocks->bytes + arena->blocks->used;
    arena->blocks->used += taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memset(memory, 0, bytes);
}

char *aiv_arena_copy(aiv_arena *arena, const char *text, size_t length) {
    return memcpy(AIV_NEW(arena, char, length + 1), text, length);
}

char *aiv_arena_vprintf(aiv_arena *arena, const char *format, va_list arguments) {
    va_list same;
    va_copy(same, arguments);
    const int length = vsnprintf(NULL, 0, format, same);
    va_end(same);

    const size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = AIV_NEW(arena, char, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *aiv_arena_printf(aiv_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = aiv_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void aiv_arena_clear(aiv_arena *arena) {
    while (arena->blocks != NULL) {
        struct aiv_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        /* In Python, ASan is loaded too late to see the free. */
        ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
        free(block);
    }
}
