/* TTK CSV. Each row's case must also read back the same from the YAML that `convert` prints. */
#include "fuzz/drive.h"
#include "host/yaml/document.h"
#include "host/yaml/writer.h"

#include <stdlib.h>
#include <string.h>

static bool same_tree(const aiv_node *a, const aiv_node *b) {
    if (aiv_node_is_null(a) || aiv_node_is_null(b)) {
        return aiv_node_is_null(a) && aiv_node_is_null(b);
    }
    bool same = a->kind == b->kind && a->count == b->count && strcmp(a->text, b->text) == 0;
    for (size_t i = 0; same && i < a->count; ++i) {
        same = same_tree(a->items[i], b->items[i]) &&
               (a->kind != AIV_NODE_MAP || strcmp(a->keys[i]->text, b->keys[i]->text) == 0);
    }
    return same;
}

static void check_round_trip(const aiv_case *c) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&bytes, &size));
    const bool written = aiv_yaml_write_item(stream, c->tree);
    (void)fclose(stream);

    aiv_error error;
    const aiv_text text = {"converted.yaml", bytes, size};
    const aiv_node *list = written ? aiv_yaml_parse(c->arena, &text, &error) : NULL;
    if (list == NULL || list->count != 1 || !same_tree(list->items[0], c->tree)) {
        abort();
    }
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    aiv_overrides overrides = {0};
    aiv_error error;
    const char *kernel = size % 4 == 0 ? "kernel=mine.c" : "kernel.operator=mine";
    if (size % 4 < 2 && !aiv_overrides_add(&overrides, kernel, &error)) {
        abort();
    }
    (void)fuzz_cases("input.csv", data, size, &overrides, check_round_trip);
    aiv_overrides_free(&overrides);
    return 0;
}
