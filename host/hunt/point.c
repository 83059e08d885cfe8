/* Points: keeping their sizes valid, and turning them into cases and words. */
#include "host/hunt/state.h"

#include <string.h>

bool hunt_settle(hunt_point *p) {
    const aiv_sweep *sweep = &p->origin->sweep;
    for (size_t i = 0; i < sweep->size_count; i++) {
        int64_t low = 0;
        int64_t high = 0;
        aiv_error unused;
        if (!aiv_sweep_range(sweep, &p->sizes, i, &low, &high, &unused)) {
            return false;
        }
        p->sizes.of[i] = aiv_greater(low, aiv_lesser(p->sizes.of[i], high));
    }
    return true;
}

static int64_t kept_to(const hunt_guess *guess, int64_t size) {
    if (guess->kind == GUESS_MULTIPLE) {
        return aiv_align_up(size, guess->value);
    }
    return guess->kind == GUESS_FIXED ? guess->value : aiv_greater(size, guess->value);
}

/* The case's own sizes keep every guess, so they serve where two guesses undo each other. */
void hunt_keep_guesses(hunt_point *p) {
    for (int pass = 0; pass < 3; pass++) {
        AIV_EACH(const hunt_guess, guess, p->origin->guesses) {
            int64_t *size = &p->sizes.of[guess->size];
            const int64_t kept = kept_to(guess, *size);
            *size = kept == *size || pass < 2 ? kept : p->origin->start.point.sizes.of[guess->size];
        }
    }
}

const char *hunt_broken_guess(const hunt_point *p) {
    AIV_EACH(const hunt_guess, guess, p->origin->guesses) {
        if (kept_to(guess, p->sizes.of[guess->size]) != p->sizes.of[guess->size]) {
            return guess->doubt;
        }
    }
    return NULL;
}

uint64_t hunt_point_hash(const hunt_point *p) {
    const case_ref ref = p->origin->c.ref;
    uint64_t hash = hunt_mix(hunt_mix(ref.file, ref.ordinal), (int64_t)p->pattern);
    for (size_t i = 0; i < p->origin->sweep.size_count; i++) {
        hash = hunt_mix(hash, p->sizes.of[i]);
    }
    return hunt_mix(hunt_mix(hash, p->cores), p->ub_bytes);
}

static void set_limit(aiv_arena *arena, aiv_node *tree, const char *key, int64_t value) {
    if (tree_get(tree, "tiling") == NULL) {
        tree_set(arena, tree, "tiling", aiv_node_map(arena, tree->at, 0));
    }
    tree_set(arena, tree_get(tree, "tiling"), key, tree_number(arena, value));
}

aiv_node *hunt_case_at(aiv_arena *arena, const hunt_point *p) {
    const hunt_origin *origin = p->origin;
    aiv_error unused;
    const aiv_node *applied = aiv_sweep_apply(arena, &origin->sweep, &p->sizes,
                                              origin->patterns.items[p->pattern], &unused);
    if (applied == NULL) {
        return NULL;
    }
    aiv_node *tree = tree_copy(arena, applied);
    if (p->cores != origin->chip_cores) {
        set_limit(arena, tree, "cores", p->cores);
    }
    if (p->ub_bytes != origin->chip_ub_bytes) {
        set_limit(arena, tree, "ub_bytes", p->ub_bytes);
    }
    if (p->data != 0) {
        const char *seed = aiv_arena_printf(arena, "%ju", (uintmax_t)(origin->seed + p->data));
        tree_set(arena, tree, "seed", tree_word(arena, seed));
    }
    return tree;
}

const char *hunt_describe_limits(aiv_arena *arena, const hunt_point *p) {
    const bool has_cores = p->cores != p->origin->chip_cores;
    const char *cores =
        aiv_arena_printf(arena, "%jd core%s", (intmax_t)p->cores, p->cores == 1 ? "" : "s");
    if (p->ub_bytes == p->origin->chip_ub_bytes) {
        return has_cores ? cores : "the chip's cores and UB";
    }
    return aiv_arena_printf(arena, "%s%s%jd bytes of UB", has_cores ? cores : "",
                            has_cores ? " and " : "", (intmax_t)p->ub_bytes);
}

const char *hunt_describe_point(aiv_arena *arena, const hunt_point *p) {
    const aiv_node *tree = hunt_case_at(arena, p);
    const tree_tensors inputs = tree_tensors_of(arena, tree, "inputs");
    const tree_tensors patterns =
        tree_tensors_of(arena, p->origin->patterns.items[p->pattern], "inputs");
    const char *text = "";
    for (size_t i = 0; i < inputs.count && i < p->origin->input_names.count; i++) {
        const aiv_node *dtype = tree_get(inputs.items[i].node, "dtype");
        const aiv_node *shape = tree_get(inputs.items[i].node, "shape");
        text = aiv_arena_printf(arena, "%s%s%s%s%s %s", text, i > 0 ? ", " : "",
                                p->origin->input_names.items[i], dtype != NULL ? " " : "",
                                tree_text(arena, dtype),
                                shape != NULL ? tree_text(arena, shape) : "as given");
        const char *values = tree_text(arena, tree_get(inputs.items[i].node, "values"));
        if (strcmp(values, tree_text(arena, tree_get(patterns.items[i].node, "values"))) != 0) {
            text = aiv_arena_printf(arena, "%s = %s", text, values);
        }
    }
    const aiv_node *attrs = tree_get(p->origin->patterns.items[p->pattern], "attrs");
    for (size_t i = 0; attrs != NULL && i < attrs->count; i++) {
        const char *name = attrs->keys[i]->text;
        const char *value = tree_text(arena, tree_get(tree_get(tree, "attrs"), name));
        if (strcmp(value, tree_text(arena, attrs->items[i])) != 0) {
            text = aiv_arena_printf(arena, "%s, %s %s", text, name, value);
        }
    }
    return hunt_has_chips_limits(p)
               ? text
               : aiv_arena_printf(arena, "%s; %s", text, hunt_describe_limits(arena, p));
}
