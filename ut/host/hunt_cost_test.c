/* Which plans a hunt takes to be too much work. */
#include "host/hunt/state.h"

#include <criterion/criterion.h>

static hunt_plan plan_of(hunt_origin *origin, int64_t rows, int64_t columns) {
    return (hunt_plan){.point = {.origin = origin, .sizes = {{rows, columns}}},
                       .answer = HUNT_ACCEPTED,
                       .elements = rows * columns};
}

static void learn(hunt *h, hunt_plan plan, double vector_cycles) {
    case_result *result = result_create();
    result->tiling.cores = 10;
    result->estimate.balance = 1;
    result->estimate.pipe_cycles[AIV_PIPE_V] = vector_cycles / 10;
    hunt_learn_cost(h, &plan, result);
    result_free(result);
}

static bool affords(const hunt *h, hunt_plan plan) {
    return hunt_can_afford(h, &plan);
}

Test(hunt_cost, follows_the_nearest_shape_and_the_allowance) {
    aiv_arena arena = {0};
    hunt h = {.arena = &arena};
    hunt_origin origin = {.sweep.size_count = 2};
    cr_assert(affords(&h, plan_of(&origin, 1000000, 1)));
    learn(&h, plan_of(&origin, 20000, 1), 1e6);
    learn(&h, plan_of(&origin, 2, 500000), 1e5);
    cr_assert(!affords(&h, plan_of(&origin, 1000000, 1)));
    cr_assert(affords(&h, plan_of(&origin, 1, 1000000)));
    cr_assert(affords(&h, plan_of(&origin, 100000, 1)));
    h.work = 1e9;
    cr_assert(!affords(&h, plan_of(&origin, 100000, 1)));
    cr_assert(affords(&h, plan_of(&origin, 1000, 1)));
    aiv_arena_clear(&arena);
}
