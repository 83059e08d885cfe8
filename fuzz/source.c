/* The text of an operator folder, read both as C++ and as CMake. */
#include "fuzz/drive.h"
#include "host/coverage/outline.h"
#include "host/patch/rewrite.h"
#include "host/toolchain/cmake.h"
#include "host/toolchain/scan.h"

#include <stdlib.h>
#include <string.h>

/* Copies are made by cutting at these offsets, so each must frame its name, in order. */
static void check_includes(const char *text, size_t size, const scanned_source *source) {
    size_t done = 0;
    for (size_t i = 0; i < source->includes.count; i++) {
        const scanned_include *include = &source->includes.items[i];
        const size_t length = strlen(include->name);
        if (include->start < done || include->end > size ||
            include->end != include->start + length + 2 ||
            memcmp(text + include->start + 1, include->name, length) != 0) {
            abort();
        }
        done = include->end;
    }
    if (strlen(source->code) != size) {
        abort();
    }
}

/* A text without the call stays as it is. */
static void check_rewrite(aiv_arena *arena, aiv_text source) {
    mode_change change = {.line = 3,
                          .math = AIV_MATH_DIV,
                          .algo =
                              source.size % 3 == 0 ? AIV_INTRINSIC : AIV_PRECISION_0ULP_FTZ_TRUE,
                          .is_register = source.size % 2 == 0,
                          .for_float = true};
    mode_change *changes[] = {&change};
    const rewrite_request request = {source, source, true, false, {changes, 1, 1}};
    const aiv_text edited = rewrite_modes(arena, &request);
    if (strstr(source.bytes, "Div") == NULL && strlen(source.bytes) == source.size &&
        (change.obstacle == NULL || strcmp(edited.bytes, source.bytes) != 0)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    aiv_arena arena = {0};
    const char *text = aiv_arena_copy(&arena, (const char *)data, size);
    const scanned_source source = scan_source(&arena, text, size);
    check_includes(text, size, &source);
    (void)scan_calls(&arena, source.code, "f");
    (void)scan_defines(source.code, "f");
    (void)scan_defines_struct(source.code, "S");
    (void)scan_function_name(&arena, source.code);
    (void)outline_read(&arena, aiv_arena_printf(&arena, "# 1 \"/op/a\"\n%s", text), "/op");
    check_rewrite(&arena, (aiv_text){"", text, size});

    cmake_script script = {0};
    (void)cmake_read(&arena, &script, text);
    for (size_t i = 0; i < script.commands.count; i++) {
        (void)cmake_values(&arena, &script.commands.items[i], "A", "A B");
    }
    aiv_arena_clear(&arena);
    return 0;
}
