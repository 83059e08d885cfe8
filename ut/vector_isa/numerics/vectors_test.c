/* Runs configs/instructions/ on every target. docs/numerics.md describes the files. */
#include "host/yaml/document.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"
#include "ut/vector_isa/numerics/probe.h"

#include "aivsim/sim.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>

/* Each vector fills this many lanes, which is whole registers on every target. */
enum { COPIES = 32, COMPARE = AIV_LANE_OP_COUNT, CAST };

static const char *const ops[] = {"add",
                                  "sub",
                                  "mul",
                                  "max",
                                  "min",
                                  "and",
                                  "or",
                                  "mul_add_dst",
                                  "fused_mul_add",
                                  "add_relu",
                                  "sub_relu",
                                  "mul_add_relu",
                                  "abs_sub",
                                  "prelu",
                                  "shift_left_by",
                                  "shift_right_by",
                                  "mul_high",
                                  "adds",
                                  "muls",
                                  "maxs",
                                  "mins",
                                  "axpy",
                                  "leaky_relu",
                                  "shift_left",
                                  "shift_right",
                                  "abs",
                                  "relu",
                                  "neg",
                                  "not",
                                  "copy",
                                  "duplicate",
                                  "index",
                                  "div",
                                  "sqrt",
                                  "rsqrt",
                                  "reciprocal",
                                  "exp",
                                  "ln",
                                  "compare",
                                  "cast",
                                  NULL};
_Static_assert(PROBE_LENGTH(ops) == CAST + 2, "a name for each aiv_lane_op, in order");

static const char *const relations[] = {"lt", "gt", "eq", "le", "ge", "ne", NULL};

/* The first AXIS_COUNT keys of a group may hold lists, and every combination runs. */
enum { OP, DTYPE, DEVICE, ALGO, ROUND, RELATION, AXIS_COUNT };
static const char *const group_keys[] = {"op",       "dtype", "device", "algo",    "round",
                                         "relation", "to",    "source", "vectors", NULL};
static const char *const axis_defaults[AXIS_COUNT] = {"",          "",     "ascend950",
                                                      "INTRINSIC", "none", "lt"};
static const char *const vector_keys[] = {
    "a", "b", "dst", "result", "observed", "flushed_inputs", "flushed_outputs", "out_of_range",
    NULL};

/* One combination of a group. */
typedef struct instruction {
    int op, relation;
    aiv_dtype dtype, to;
    aiv_round_mode round;
    aiv_math_mode mode;
    size_t result_index; /* into a list of results, which follows `round` or `relation` */
} instruction;

#define REQUIRE(condition, node) \
    cr_assert(condition, "%s:%d: %s", (node)->at.file, (int)(node)->at.line, #condition)

static uint64_t bits_of(const aiv_node *node, aiv_dtype dtype) {
    aiv_wide value = 0;
    if (node != NULL) {
        REQUIRE(aiv_parse_integer(node->text, &value), node);
    }
    return (uint64_t)value & UINT64_MAX >> (64 - 8 * aiv_dtype_bytes(dtype));
}

static uint64_t *run(const aiv_lanes *lanes, const instruction *what, probe_call call,
                     aiv_lane_counts *counts) {
    if (what->op == CAST) {
        call.job.round = what->round;
        return probe_run(lanes->cast[call.to][call.from], call);
    }
    if (what->op == COMPARE) {
        call.to = AIV_UINT32;
        uint64_t *results = probe_run(lanes->compare[what->relation][call.from], call);
        for (int i = COPIES - 1; i >= 0; i--) {
            results[i] = results[0] >> i & 1;
        }
        return results;
    }
    call.job.mode = &what->mode;
    call.job.counts = counts;
    return probe_run(lanes->map[what->op][call.from], call);
}

static void expect_count(const aiv_node *vector, const char *key, int64_t count) {
    const aiv_node *node = aiv_node_get(vector, key);
    if (node != NULL) {
        REQUIRE((uint64_t)count == COPIES * bits_of(node, AIV_UINT32), node);
    }
}

static void check_vector(const instruction *what, const aiv_node *vector, aiv_arena *arena) {
    aiv_error error;
    cr_assert(aiv_check_keys(vector, "a vector", AIV_NAMES(vector_keys), &error), "%s",
              error.message);
    const aiv_node *result = aiv_node_get(vector, "result");
    const size_t index = aiv_node_is(result, AIV_NODE_LIST) ? what->result_index : 0;
    REQUIRE(index < aiv_item_count(result), vector);
    const uint64_t values[] = {bits_of(aiv_node_get(vector, "a"), what->dtype),
                               bits_of(aiv_node_get(vector, "b"), what->dtype),
                               bits_of(aiv_node_get(vector, "dst"), what->to),
                               bits_of(aiv_item_at(result, index), what->to)};
    uint64_t rows[4][COPIES];
    for (int i = 0; i < 4 * COPIES; i++) {
        rows[i / COPIES][i % COPIES] = values[i / COPIES];
    }
    const probe_call call = {
        what->to, what->dtype, COPIES, rows[0], rows[1], rows[2], .job.scalar = values[1]};
    const char *place = aiv_arena_printf(arena, "%s:%d", vector->at.file, (int)vector->at.line);
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        aiv_lane_counts counts = {0};
        uint64_t *results = run(lanes, what, call, &counts);
        probe_expect(place, lanes, call, results, rows[3]);
        free(results);
        expect_count(vector, "flushed_inputs", counts.flushed_inputs);
        expect_count(vector, "flushed_outputs", counts.flushed_outputs);
        expect_count(vector, "out_of_range", counts.out_of_range);
    }
    const aiv_node *observed = aiv_node_get(vector, "observed");
    if (observed != NULL) { /* a known difference is one step */
        REQUIRE(llabs((int64_t)(bits_of(observed, what->to) - values[3])) == 1, observed);
    }
}

static instruction instruction_of(const aiv_node *group, const char *const names[AXIS_COUNT]) {
    instruction what = {.op = aiv_names_find(AIV_NAMES(ops), names[OP]),
                        .relation = aiv_names_find(AIV_NAMES(relations), names[RELATION])};
    const aiv_node *to = aiv_node_get(group, "to");
    const aiv_device *device = aiv_device_find(names[DEVICE]);
    aiv_algo algo = AIV_INTRINSIC;
    REQUIRE(what.op >= 0 && what.relation >= 0 && device != NULL, group);
    REQUIRE(aiv_dtype_parse(names[DTYPE], &what.dtype), group);
    REQUIRE(aiv_dtype_parse(to != NULL ? to->text : names[DTYPE], &what.to), group);
    REQUIRE(aiv_round_mode_parse(names[ROUND], &what.round), group);
    REQUIRE(aiv_algo_parse(names[ALGO], &algo), group);
    if (what.op == CAST) {
        REQUIRE(aiv_cast_exists(aiv_device_arch(device), what.to, what.dtype, what.round), group);
    } else if (what.op >= AIV_LANE_DIV && what.op < COMPARE && aiv_dtype_is_float(what.dtype)) {
        what.mode = probe_mode(aiv_device_arch(device), (aiv_math)(what.op - AIV_LANE_DIV),
                               what.dtype, algo);
    }
    return what;
}

/* Returns false once `combination` is past the last. */
static bool check_combination(const aiv_node *group, size_t combination, aiv_arena *arena) {
    const char *names[AXIS_COUNT];
    size_t result_index = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const aiv_node *node = aiv_node_get(group, group_keys[axis]);
        const size_t choices = node != NULL ? aiv_item_count(node) : 1;
        REQUIRE(choices > 0, group);
        names[axis] =
            node != NULL ? aiv_item_at(node, combination % choices)->text : axis_defaults[axis];
        result_index += axis >= ROUND ? combination % choices : 0;
        combination /= choices;
    }
    if (combination != 0) {
        return false;
    }
    instruction what = instruction_of(group, names);
    what.result_index = result_index;
    const aiv_node *vectors = aiv_node_get(group, "vectors");
    REQUIRE(aiv_item_count(vectors) > 0, group);
    for (size_t i = 0; i < aiv_item_count(vectors); i++) {
        check_vector(&what, aiv_item_at(vectors, i), arena);
    }
    return true;
}

static void check_file(const char *path) {
    aiv_arena arena = {0};
    aiv_error error;
    aiv_text text;
    cr_assert(aiv_text_read(&arena, path, &text, &error), "%s", error.message);
    const aiv_node *groups = aiv_yaml_parse(&arena, &text, &error);
    cr_assert_not_null(groups, "%s", error.message);
    cr_assert_gt(aiv_item_count(groups), 0, "%s is empty", path);
    for (size_t i = 0; i < aiv_item_count(groups); i++) {
        const aiv_node *group = aiv_item_at(groups, i);
        cr_assert(aiv_check_keys(group, "a group", AIV_NAMES(group_keys), &error), "%s",
                  error.message);
        size_t combination = 0;
        while (check_combination(group, combination, &arena)) {
            combination++;
        }
    }
    aiv_arena_clear(&arena);
}

Test(instruction_vectors, hold_on_every_target) {
    glob_t files;
    cr_assert_eq(glob(UT_CONFIGS "/instructions/*.yaml", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check_file(files.gl_pathv[i]);
    }
    globfree(&files);
}
