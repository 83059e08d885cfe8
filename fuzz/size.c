/* The expressions that a sweep allows for a size. */
#include "fuzz/drive.h"
#include "host/case/expression.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"N", "C", "Z", "BIG"};
    static const int64_t values[] = {7, 64, 0, INT64_MAX};
    const aiv_named_sizes sizes = {names, values, sizeof values / sizeof values[0]};
    aiv_arena arena = {0};
    const char *text = aiv_arena_copy(&arena, (const char *)data, size);
    const aiv_node *node = aiv_node_scalar(&arena, aiv_whole_file("input.yaml"), text);
    aiv_error error = {0};
    int64_t value = 0;
    const bool is_read = aiv_evaluate(node, sizes, &value, &error);
    if (!is_read && error.message[0] == '\0') {
        abort(); /* a refusal must say why */
    }
    int64_t alone = 0;
    if (is_read && !aiv_mentions_size(text, sizes) &&
        (!aiv_evaluate(node, (aiv_named_sizes){0}, &alone, &error) || alone != value)) {
        abort(); /* what names no size cannot depend on one */
    }
    aiv_arena_clear(&arena);
    return 0;
}
