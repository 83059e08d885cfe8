#include "tiling/elementwise.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

static aiv_elementwise_geometry random_geometry(ut_rng *rng) {
    static const int64_t sizes[] = {1, 2, 4, 8};
    aiv_elementwise_geometry geometry = {.inputs = (int32_t)ut_int(rng, 1, 2),
                                         .rank = (int32_t)ut_int(rng, 0, AIV_ELEMENTWISE_AXES)};
    const bool broadcasts = geometry.inputs == 2;
    geometry.input_bytes = broadcasts ? 2 * ut_int(rng, 1, 2) : UT_PICK(rng, sizes);
    geometry.output_bytes = broadcasts ? geometry.input_bytes : UT_PICK(rng, sizes);
    geometry.widened = geometry.input_bytes == 2 && ut_one_in(rng, 2);
    int64_t room = 200000;
    for (int32_t i = 0; i < geometry.rank; i++) {
        aiv_elementwise_axis *axis = &geometry.axes[i];
        axis->size = aiv_lesser(ut_int(rng, 1, ut_one_in(rng, 4) ? 9000 : 5), room);
        room /= axis->size;
        if (broadcasts && axis->size > 1 && !ut_one_in(rng, 3)) {
            axis->repeats[ut_int(rng, 0, 1)] = true;
        }
    }
    return geometry;
}

/* The input's element that an output element needs, by the axes as they were given. */
static int64_t source_of(const aiv_elementwise_geometry *geometry, int32_t input, int64_t index) {
    int64_t source = 0;
    int64_t step = 1;
    for (int32_t i = geometry->rank - 1; i >= 0 && geometry->axes[i].size > 0; i--) {
        const aiv_elementwise_axis *axis = &geometry->axes[i];
        if (!axis->repeats[input]) {
            source += index % axis->size * step;
            step *= axis->size;
        }
        index /= axis->size;
    }
    return source;
}

static bool reads_just_what_it_needs(const aiv_elementwise_geometry *geometry,
                                     const aiv_elementwise_tile *tile) {
    bool right = true;
    for (int32_t i = 0; i < geometry->inputs; i++) {
        const aiv_elementwise_run run = tile->inputs[i];
        const int64_t last = tile->output.first + tile->output.count - 1;
        right = right && source_of(geometry, i, tile->output.first) == run.first &&
                source_of(geometry, i, last) == run.first + run.count - 1;
    }
    return right;
}

/* Returns where the core's tiles end. */
static int64_t check_core(const aiv_elementwise_geometry *geometry,
                          const aiv_elementwise_plan *plan, int64_t core, int64_t next) {
    bool aligned = true;
    bool sound = true;
    for (aiv_range rows = aiv_split_range(&plan->split, core); rows.begin < rows.end;) {
        const aiv_elementwise_tile tile = aiv_elementwise_first_tile(plan, rows);
        sound = sound && tile.output.first == next && tile.output.count > 0 &&
                tile.output.count <= aiv_elementwise_tile_size(plan) &&
                reads_just_what_it_needs(geometry, &tile);
        aligned = aligned && next * geometry->input_bytes % AIV_BLOCK_BYTES == 0 &&
                  next * geometry->output_bytes % AIV_BLOCK_BYTES == 0;
        next += tile.output.count;
        rows.begin += tile.rows;
    }
    cr_assert(sound);
    /* A broadcast tile starts where a row does. */
    cr_assert(aligned || plan->geometry.rank > 1);
    return next;
}

Test(elementwise_plan, covers_each_element_once_aligned_and_within_ub) {
    ut_rng rng = {3};
    for (int trial = 0; trial < 1500; trial++) {
        const aiv_elementwise_geometry geometry = random_geometry(&rng);
        const aiv_limits limits = {.cores = ut_int(&rng, 1, 64),
                                   .ub_bytes =
                                       ut_int(&rng, 16384, ut_one_in(&rng, 2) ? 20000 : 253952)};
        aiv_elementwise_plan plan = {0};
        aiv_elementwise_choose(&geometry, &limits, &plan);
        aiv_elementwise_lay_out(&plan);
        cr_assert_leq(aiv_plan_ub_bytes(&plan.base), limits.ub_bytes, "trial %d", trial);
        cr_assert_leq(plan.base.cores, limits.cores);

        int64_t total = 1;
        for (int32_t i = 0; i < geometry.rank; i++) {
            total *= geometry.axes[i].size;
        }
        int64_t next = 0;
        for (int64_t core = 0; core < plan.base.cores; core++) {
            next = check_core(&geometry, &plan, core, next);
        }
        cr_assert_eq(next, total, "trial %d", trial);
    }
}
