#include "host/case/read.h"

#include "host/base/path.h"
#include "host/case/device.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"
#include "vector_isa/inspect.h"

#include <string.h>

enum { FORMAT = 1, LONGEST_TIMEOUT = 1000000 };

static const char *const case_keys[] = {"name",          "op",
                                        "device",        "precision",
                                        "tiling",        "seed",
                                        "attrs",         "inputs",
                                        "expect",        "tolerance",
                                        "verify",        "matrix",
                                        "kernel",        "reference",
                                        "timeout",       "skip",
                                        "ttk_row",       "format",
                                        "cases",         "expect_error",
                                        "expect_tiling", "expect_failure",
                                        "outputs",       "standard",
                                        "sweep",         NULL};

static const char *text_of(const aiv_node *map, const char *key) {
    const aiv_node *node = aiv_node_get(map, key);
    return node != NULL && node->text[0] != '\0' ? node->text : NULL;
}

void aiv_case_start(aiv_case *c, aiv_arena *arena, const char *name, aiv_location at,
                    const aiv_node *tree) {
    *c = (aiv_case){.name = name, .at = at, .tree = tree, .arena = arena, .verify = true};
    c->op = text_of(tree, "op");
    c->expect_error = text_of(tree, "expect_error");
    aiv_case_add_file(c, at.file);
}

aiv_location aiv_case_position(const aiv_case *c, const char *key) {
    const aiv_node *node = aiv_node_get(c->tree, key);
    return node != NULL ? node->at : c->at;
}

static void *allocate(void *arena, size_t count, size_t size) {
    return aiv_arena_allocate(arena, count, size);
}

op_pool aiv_case_pool(const aiv_case *c) {
    return (op_pool){allocate, c->arena};
}

const char *aiv_case_path(const aiv_case *c, const aiv_node *node) {
    return node->at.line > 0 ? aiv_path_beside(c->arena, node->at.file, node->text) : node->text;
}

void aiv_case_add_file(aiv_case *c, const char *path) {
    aiv_strings *files = &c->files;
    if ((files->count & (files->count + 1)) == 0) { /* full, at 0, 1, 3, 7, ... */
        const char **grown = AIV_NEW(c->arena, const char *, 2 * (files->count + 1));
        for (size_t i = 0; i < files->count; ++i) {
            grown[i] = files->items[i];
        }
        files->items = grown;
    }
    files->items[files->count++] = path;
}

bool aiv_check_format(const aiv_node *map, aiv_error *error) {
    const aiv_node *node = aiv_node_get(map, "format");
    aiv_wide format = 0;
    return node == NULL || (aiv_parse_integer(node->text, &format) && format == FORMAT) ||
           aiv_fail_wanted(error, node, "format", "1, which is all that this version reads");
}

static bool read_skip(aiv_case *c, aiv_error *error) {
    const aiv_node *node = aiv_node_get(c->tree, "skip");
    bool skipped = false;
    if (node != NULL && aiv_parse_bool(node->text, &skipped)) {
        c->skip = skipped ? "no reason given" : NULL;
        return true;
    }
    return aiv_read_text(node, "skip", &c->skip, error);
}

bool aiv_case_read_seed(aiv_case *c, aiv_error *error) {
    const aiv_node *node = aiv_node_get(c->tree, "seed");
    aiv_wide seed = 0;
    if (node != NULL && (!aiv_parse_integer(node->text, &seed) || seed < 0)) {
        return aiv_fail_wanted(error, node, "seed", "a whole number from 0 to 2^64 - 1");
    }
    c->seed = (uint64_t)seed;
    c->options.seed = c->seed;
    return true;
}

bool aiv_case_read_device(aiv_case *c, aiv_error *error) {
    const aiv_node *node = aiv_node_get(c->tree, "device");
    const char *name = aiv_device_at(0)->name;
    if (!aiv_read_text(node, "device", &name, error)) {
        return false;
    }
    const bool is_path = node != NULL && strpbrk(name, "./") != NULL;
    if (!is_path) {
        c->device = aiv_device_named(name, aiv_case_position(c, "device"), error);
        c->options.device = c->device;
        return c->device != NULL;
    }
    aiv_device *device = AIV_NEW(c->arena, aiv_device, 1);
    const char *path = aiv_case_path(c, node);
    aiv_case_add_file(c, path);
    c->device = device;
    c->options.device = device;
    return aiv_device_read(path, device, error) || aiv_error_wrap(error, node->at);
}

static bool check_failure(const aiv_case *c, aiv_error *error) {
    static const char *const own[] = {"mismatch", "crash", "timeout", NULL};
    size_t count = 0;
    while (aiv_finding_kind_at(count) != NULL) {
        ++count;
    }
    const char **kinds = AIV_NEW(c->arena, const char *, count + sizeof own / sizeof *own);
    for (size_t i = 0; i < count; ++i) {
        kinds[i] = aiv_finding_kind_at(i);
    }
    memcpy(kinds + count, own, sizeof own);
    return c->expect_failure == NULL || aiv_names_find(AIV_NAMES(kinds), c->expect_failure) >= 0 ||
           aiv_fail_unknown(error, aiv_case_position(c, "expect_failure"), "kind of failure",
                            c->expect_failure, AIV_NAMES(kinds));
}

static bool read_verdict(aiv_case *c, aiv_error *error) {
    static const char *const rule_keys[] = {AIV_RULE_KEYS, NULL};
    const aiv_node *tolerance = aiv_node_get(c->tree, "tolerance");
    const aiv_node *failure = aiv_node_get(c->tree, "expect_failure");
    if (failure != NULL && c->expect_error != NULL) {
        c->expect_error = NULL;
        return aiv_fail(error, failure->at, "give expect_failure or expect_error, not both");
    }
    return aiv_check_keys(tolerance, "tolerance", AIV_NAMES(rule_keys), error) &&
           aiv_read_rule(tolerance, &c->has_tolerance, &c->tolerance, error) &&
           aiv_case_read_standard(c, error) &&
           aiv_read_bool(aiv_node_get(c->tree, "verify"), "verify", &c->verify, error) &&
           aiv_read_text(failure, "expect_failure", &c->expect_failure, error) &&
           check_failure(c, error) &&
           aiv_read_text(aiv_node_get(c->tree, "expect_error"), "expect_error", &c->expect_error,
                         error);
}

static bool read_identity(aiv_case *c, aiv_error *error) {
    const aiv_node *tree = c->tree;
    const aiv_node *nested = aiv_node_get(tree, "cases");
    const char *name = NULL;
    if (nested != NULL) {
        return aiv_fail(error, nested->at, "`cases` belongs at the top of the file, not in a case");
    }
    if (aiv_node_get(tree, "op") == NULL && aiv_node_get(tree, "kernel") == NULL) {
        return aiv_fail(error, c->at,
                        "the case has no `op` or `kernel`; `aivsim list` shows the operators");
    }
    return aiv_check_format(tree, error) &&
           aiv_read_text(aiv_node_get(tree, "name"), "name", &name, error) &&
           aiv_read_text(aiv_node_get(tree, "op"), "op", &c->op, error) &&
           aiv_read_bool(aiv_node_get(tree, "ttk_row"), "ttk_row", &c->ttk_row, error);
}

bool aiv_case_read(aiv_case *c, aiv_error *error) {
    if (!aiv_check_no_repeats(c->tree, error) || !read_skip(c, error)) {
        return false;
    }
    if (c->skip != NULL) {
        c->expect_error = NULL;
        return true;
    }
    return aiv_check_keys(c->tree, "a case", AIV_NAMES(case_keys), error) &&
           read_identity(c, error) && aiv_case_read_code(c, error) &&
           aiv_case_read_device(c, error) && aiv_case_read_seed(c, error) &&
           aiv_read_bounded(aiv_node_get(c->tree, "timeout"), "timeout, in seconds,", 0.001,
                            LONGEST_TIMEOUT, &c->timeout, error) &&
           aiv_case_read_precision(c, error) && aiv_case_read_tiling(c, error) &&
           aiv_check_map(aiv_node_get(c->tree, "attrs"), "attrs", error) &&
           aiv_case_read_tensors(c, error) && read_verdict(c, error);
}
