/* One shape can take a hundred times as long as another of as many elements. So a plan's work is
 * foreseen from the nearest run, and a search gets an allowance of it. Work stands for time, since
 * a seed must always give the same search. */
#include "host/hunt/state.h"
#include "host/process/watch.h"

#include <math.h>
#include <stdlib.h>

/* Below these, a run's fixed costs say nothing of a larger one. */
enum { TELLING_ELEMENTS = 10000, TELLING_WORK = 100000 };
enum { RUNS_IN_ADVANCE = 30, MOST_SAMPLES = 1024 };

static const double WORK_PER_RUN = 3e5;
static const double WORK_OF_A_SLOW_RUN = 1e8; /* which ran out of time, whatever it counted */

/* A register function is one instruction, so its cycles count too. */
double hunt_work_of(const case_result *result) {
    const aiv_estimate *estimate = &result->estimate;
    const double cores = (double)result->tiling.cores * estimate->balance;
    return (double)estimate->instructions + estimate->pipe_cycles[AIV_PIPE_V] * cores;
}

void hunt_learn_cost(hunt *h, const hunt_plan *plan, const case_result *result) {
    hunt_origin *origin = plan->point.origin;
    const double work = h->was_slow ? WORK_OF_A_SLOW_RUN : hunt_work_of(result);
    const bool is_whole = result->outputs.count > 0 && result->outputs.items[0].has_digest;
    if (plan->answer != HUNT_ACCEPTED ||
        (work < TELLING_WORK && (!is_whole || plan->elements < TELLING_ELEMENTS))) {
        return;
    }
    if (origin->costs.count < MOST_SAMPLES) {
        *AIV_LIST_ADD(h->arena, origin->costs) =
            (hunt_cost){plan->point.sizes, plan->variant, work / (double)(plan->elements + 1)};
    }
}

static double distance(const hunt_plan *plan, const hunt_cost *cost) {
    double sum = plan->variant != cost->variant ? 4 : 0;
    for (size_t i = 0; i < plan->point.origin->sweep.size_count; i++) {
        const int64_t a = plan->point.sizes.of[i] + 1;
        const int64_t b = cost->sizes.of[i] + 1;
        sum += abs(__builtin_clzll((uint64_t)a) - __builtin_clzll((uint64_t)b));
    }
    return sum;
}

bool hunt_can_afford(const hunt *h, const hunt_plan *plan) {
    double nearest = INFINITY;
    double work = 0;
    AIV_EACH(const hunt_cost, cost, plan->point.origin->costs) {
        const double away = distance(plan, cost);
        if (away <= nearest) {
            nearest = away;
            work = cost->per_element * (double)plan->elements;
        }
    }
    const double saved = WORK_PER_RUN * (double)(h->report.runs + RUNS_IN_ADVANCE) - h->work;
    return work <= fmax(WORK_PER_RUN, fmin(saved, WORK_PER_RUN * RUNS_IN_ADVANCE));
}

bool hunt_is_late(const hunt *h, double share) {
    const int64_t seconds = h->hunter->settings.max_seconds;
    return seconds > 0 && watch_now() - h->started > share * (double)seconds;
}
