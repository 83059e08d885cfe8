/* Preprocessed C++, whose launches are rewritten. */
#include "host/toolchain/launches.h"
#include "fuzz/drive.h"

#include <stdlib.h>
#include <string.h>

static size_t line_ends_in(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n' ? 1 : 0;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    aiv_arena arena = {0};
    aiv_error error;
    text_buffer rewritten = {0};
    const char *text = aiv_arena_copy(&arena, (const char *)data, size);
    if (launches_rewrite(&arena, (aiv_text){"", text, size}, size % 2 == 0, &rewritten, &error)) {
        const bool is_plain = !memchr(text, '<', size) && !memmem(text, size, "__aivsim_", 9);
        if (line_ends_in(text_of(rewritten), rewritten.count) != line_ends_in(text, size) ||
            (is_plain &&
             (rewritten.count != size || memcmp(text_of(rewritten), text, size) != 0))) {
            abort();
        }
    }
    aiv_arena_clear(&arena);
    return 0;
}
