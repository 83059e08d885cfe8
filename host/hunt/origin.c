/* Frees a case of all that holds only for its own sizes, so that it can be a pattern for others. */
#include "host/case/merge.h"
#include "host/case/read.h"
#include "host/hunt/state.h"
#include "vector_isa/device/profile.h"

#include <string.h>

static bool remove_keys(aiv_arena *arena, aiv_node *map, const char *const *keys) {
    bool had_any = false;
    for (; *keys != NULL; keys++) {
        had_any = had_any || tree_get(map, *keys) != NULL;
        tree_set(arena, map, *keys, NULL);
    }
    return had_any;
}

/* Expected values go, but their shape may be all that an Ascend C output has. */
static void remove_expected_values(aiv_arena *arena, hunt_origin *origin, aiv_node *entry,
                                   const aiv_tensor_spec *spec) {
    static const char *const with_values[] = {"dtype", "plant", "specials", NULL};
    aiv_tensor form = spec->hint.tensor;
    aiv_error unused;
    if (spec->source != AIV_SOURCE_NONE) {
        origin->has_own_verdict = true;
        (void)remove_keys(arena, entry, aiv_source_keys);
        (void)remove_keys(arena, entry, with_values);
        if (tree_get(entry, "shape") == NULL &&
            (spec->hint.has_shape ||
             (spec->source == AIV_SOURCE_FILE &&
              aiv_tensor_file_describe(spec->path, NULL, &form, &unused)))) {
            tree_set(arena, entry, "shape", tree_shape(arena, &form));
        }
    }
    if (!origin->is_ascend_c) {
        tree_set(arena, entry, "shape", NULL);
    }
}

/* A built-in or C reference has a default rule that grows with the sums, where a case's own rule
 * holds for one size. */
static void remove_verdict(aiv_arena *arena, hunt_origin *origin, aiv_node *tree,
                           const aiv_case *loaded) {
    static const char *const of_case[] = {"tolerance", "standard", NULL};
    static const char *const of_output[] = {AIV_RULE_KEYS, NULL};
    const bool keeps_rules =
        loaded->reference.python != NULL || loaded->reference.command.count > 0;
    const tree_tensors expected = tree_tensors_of(arena, tree, "expect");
    origin->has_own_verdict = !keeps_rules && remove_keys(arena, tree, of_case);
    for (size_t i = 0; i < expected.count; i++) {
        aiv_node *entry = expected.items[i].node;
        remove_expected_values(arena, origin, entry, &loaded->expected.items[i]);
        if (!keeps_rules && remove_keys(arena, entry, of_output)) {
            origin->has_own_verdict = true;
        }
    }
}

static aiv_node *pattern_of(aiv_arena *arena, hunt_origin *origin, const aiv_case *loaded) {
    static const char *const of_case[] = {"name",          "matrix", "sweep", "format",
                                          "expect_tiling", "skip",   NULL};
    static const char *const of_tiling[] = {"cores", "ub_bytes", "set", NULL};
    aiv_node *tree =
        tree_copy(arena, loaded->drawing != NULL ? loaded->drawing->pattern : loaded->tree);
    aiv_node *tiling = tree_get(tree, "tiling");
    (void)remove_keys(arena, tree, of_case);
    (void)remove_keys(arena, tiling, of_tiling);
    if (tiling != NULL && tiling->count == 0) {
        tree_set(arena, tree, "tiling", NULL);
    }
    remove_verdict(arena, origin, tree, loaded);
    return tree;
}

static void take_sweep(aiv_arena *arena, hunt_origin *origin, const aiv_drawing *drawing) {
    origin->sweep = drawing->sweep;
    origin->start.point.sizes = drawing->sizes;
    for (size_t i = 0; i < drawing->sweep.size_count; i++) {
        origin->sweep.names[i] = aiv_arena_printf(arena, "%s", drawing->sweep.names[i]);
        origin->sweep.lows[i] = tree_copy(arena, drawing->sweep.lows[i]);
        origin->sweep.highs[i] = tree_copy(arena, drawing->sweep.highs[i]);
    }
}

static hunt_origin *new_origin(aiv_arena *arena, const suite_case *c, const aiv_case *loaded) {
    const aiv_device *chip = loaded->device;
    const aiv_reference_spec *reference = &loaded->reference;
    hunt_origin *origin = AIV_NEW(arena, hunt_origin, 1);
    *origin = (hunt_origin){.c = {.ref = c->ref, .path = c->path, .line = c->line},
                            .device = aiv_arena_printf(arena, "%s", chip->name),
                            .chip_cores = chip->cores,
                            .chip_ub_bytes = chip->ub_bytes,
                            .seed = loaded->seed,
                            .is_ascend_c = loaded->kernel.folder != NULL,
                            .has_golden = reference->python != NULL || reference->op != NULL ||
                                          reference->command.count > 0,
                            .is_guessed = loaded->drawing == NULL};
    origin->c.name = aiv_arena_printf(arena, "%s", c->name);
    origin->start.point = (hunt_point){
        .origin = origin,
        .cores = loaded->limits.cores > 0 ? loaded->limits.cores : chip->cores,
        .ub_bytes = loaded->limits.ub_bytes > 0 ? loaded->limits.ub_bytes : chip->ub_bytes};
    *AIV_LIST_ADD(arena, origin->patterns) = pattern_of(arena, origin, loaded);
    if (loaded->drawing != NULL) {
        take_sweep(arena, origin, loaded->drawing);
    }
    return origin;
}

static bool have_same_outputs(const case_result *a, const case_result *b) {
    bool same = b->status == STATUS_PASSED && a->outputs.count == b->outputs.count;
    for (size_t i = 0; same && i < a->outputs.count; i++) {
        same = aiv_tensor_count(&a->outputs.items[i].tensor) ==
               aiv_tensor_count(&b->outputs.items[i].tensor);
    }
    return same;
}

/* InferShape knows how the outputs follow from the inputs, so it decides wherever it can. */
static void prefer_inferred_shapes(hunt *h, hunt_origin *origin, const case_result *planned) {
    static const char *const sides[] = {"outputs", "expect"};
    aiv_node *written = origin->patterns.items[0];
    origin->patterns.items[0] = tree_copy(h->arena, written);
    for (size_t i = 0; i < sizeof sides / sizeof sides[0]; i++) {
        const tree_tensors all = tree_tensors_of(h->arena, origin->patterns.items[0], sides[i]);
        AIV_EACH(const tree_tensor, output, all) {
            tree_set(h->arena, output->node, "shape", NULL);
        }
    }
    case_result *inferred = hunt_tile(h, &origin->start.point);
    if (!have_same_outputs(planned, inferred)) {
        origin->patterns.items[0] = written;
    }
    result_free(inferred);
}

/* Planning is quicker without a Python golden, which matters only if it changes the inputs. */
static case_result *first_plan(hunt *h, hunt_origin *origin, const aiv_case *loaded) {
    const hunt_point *start = &origin->start.point;
    case_result *planned = hunt_tile(h, start);
    if (planned->cause == CAUSE_TILING && loaded->reference.python != NULL) {
        result_free(planned);
        origin->plans_by_golden = true;
        planned = hunt_tile(h, start);
        origin->plans_by_golden = planned->status == STATUS_PASSED;
    }
    return planned;
}

/* A sweep's draw may be refused, since others will not be. */
static bool is_usable(const hunt_origin *origin, const case_result *planned) {
    return planned->status == STATUS_PASSED ||
           (planned->stop.present && planned->cause == CAUSE_NONE) ||
           (!origin->is_guessed && planned->cause == CAUSE_TILING);
}

hunt_origin *hunt_make_origin(hunt *h, const suite_case *c, const aiv_case *loaded,
                              case_result **refusal) {
    hunt_origin *origin = new_origin(h->arena, c, loaded);
    case_result *planned = first_plan(h, origin, loaded);
    if (!is_usable(origin, planned)) {
        *refusal = planned;
        return NULL;
    }
    if (h->report.op == NULL) {
        h->report.op = aiv_arena_printf(h->arena, "%s", planned->op);
        h->report.file = c->path;
    }
    AIV_EACH(const result_operand, input, planned->operands) {
        *AIV_LIST_ADD(h->arena, origin->input_names) =
            aiv_arena_printf(h->arena, "%s", input->name);
    }
    if (origin->is_guessed && planned->status == STATUS_PASSED) {
        if (origin->is_ascend_c) {
            prefer_inferred_shapes(h, origin, planned);
        }
        hunt_guess_sizes(h->arena, origin, planned);
    }
    origin->start = hunt_plan_of(h, &origin->start.point, planned);
    result_free(planned);
    return origin;
}

const char *hunt_describe_origin(aiv_arena *arena, const hunt_origin *origin) {
    const tree_tensors inputs = tree_tensors_of(arena, origin->patterns.items[0], "inputs");
    const char *text = aiv_arena_printf(arena, "%s:", origin->c.name);
    if (origin->sweep.size_count == 0) {
        return aiv_arena_printf(arena, "%s no size can change", text);
    }
    for (size_t i = 0; i < inputs.count && i < origin->input_names.count; i++) {
        const aiv_node *shape = tree_get(inputs.items[i].node, "shape");
        text = aiv_arena_printf(arena, "%s%s %s %s", text, i > 0 ? "," : "",
                                origin->input_names.items[i],
                                shape != NULL ? tree_text(arena, shape) : "as given");
    }
    return text;
}
