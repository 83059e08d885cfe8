#include "host/case/overrides.h"

#include "host/case/merge.h"
#include "host/case/read.h"
#include "host/yaml/document.h"
#include "host/yaml/fields.h"

#include <string.h>

struct aiv_override {
    const aiv_node *tree;
    struct aiv_override *next;
};

bool aiv_overrides_add(aiv_overrides *overrides, const char *assignment, aiv_error *error) {
    aiv_arena *arena = &overrides->arena;
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return aiv_fail(error, aiv_whole_file("--set"),
                        "expected KEY=VALUE, such as tiling.cores=4, not '%s'", assignment);
    }
    const char *key = aiv_arena_copy(arena, assignment, (size_t)(equals - assignment));
    const char *option = aiv_arena_printf(arena, "--set %s", key);
    const aiv_node *value = aiv_yaml_parse_option(arena, option, equals + 1, error);
    if (value == NULL || !aiv_check_no_repeats(value, error)) {
        return false;
    }
    struct aiv_override *added = AIV_NEW(arena, struct aiv_override, 1);
    added->tree = aiv_nest(arena, aiv_node_scalar(arena, value->at, key), value, error);
    if (added->tree == NULL) {
        return false;
    }
    *(overrides->last != NULL ? &overrides->last->next : &overrides->first) = added;
    overrides->last = added;
    return true;
}

void aiv_overrides_end_with(aiv_overrides *overrides, const aiv_overrides *later) {
    *(overrides->last != NULL ? &overrides->last->next : &overrides->first) = later->first;
}

bool aiv_overrides_set_standard(aiv_overrides *overrides, const char *name, aiv_error *error) {
    aiv_arena *arena = &overrides->arena;
    const aiv_location at = aiv_whole_file("--standard");
    aiv_node *tree = aiv_node_map(arena, at, 1);
    aiv_node *value = aiv_node_scalar(arena, at, name);
    value->quoted = true;
    aiv_node_set(arena, tree, "standard", value);
    aiv_case probe = {.tree = tree};
    return aiv_case_read_standard(&probe, error) &&
           aiv_overrides_add(overrides, aiv_arena_printf(arena, "standard=%s", name), error);
}

void aiv_overrides_free(aiv_overrides *overrides) {
    aiv_arena_clear(&overrides->arena);
    *overrides = (aiv_overrides){0};
}

const aiv_node *aiv_overrides_apply(aiv_arena *arena, const aiv_overrides *overrides,
                                    const aiv_node *tree) {
    const struct aiv_override *each = overrides != NULL ? overrides->first : NULL;
    for (; each != NULL; each = each->next) {
        tree = aiv_merge(arena, tree, each->tree);
    }
    return tree;
}
