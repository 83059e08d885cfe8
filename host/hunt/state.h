/* The hunt of one operator, and the parts that work on it. */
#ifndef AIV_HOST_HUNT_STATE_H
#define AIV_HOST_HUNT_STATE_H

#include "host/case/draw.h"
#include "host/hunt/compare.h"
#include "host/hunt/counts.h"
#include "host/hunt/hunt.h"
#include "host/hunt/tree.h"

enum { HUNT_MOST_FIELDS = 48, HUNT_POOL = 32, HUNT_QUEUE = 16, HUNT_UB_STEP = 1024 };

typedef struct hunt_origin hunt_origin;

/* One case that could be run. */
typedef struct hunt_point {
    hunt_origin *origin;
    size_t pattern; /* of the origin's, which decides the dtypes */
    aiv_sizes sizes;
    int64_t cores, ub_bytes; /* as the tiling is told */
    uint64_t data;           /* added to the case's seed */
} hunt_point;

typedef enum hunt_answer {
    HUNT_TOO_LARGE,
    HUNT_REFUSED,
    HUNT_ACCEPTED,
    HUNT_STOPPED /* the inference or the tiling crashed or hung */
} hunt_answer;

typedef struct hunt_field {
    uint64_t name;
    int64_t value;
} hunt_field;

/* What the tiling makes of a point. */
typedef struct hunt_plan {
    hunt_point point;
    hunt_answer answer;
    int64_t elements, first_elements; /* of all the tensors, and of the largest input */
    int64_t cores;
    /* Hashes: of the chip and the variant; of those and the dtypes; of the whole plan. */
    uint64_t variant, kernel, digest;
    size_t field_count;
    hunt_field fields[HUNT_MOST_FIELDS]; /* the first of its whole numbers */
} hunt_plan;

typedef enum hunt_guess_kind { GUESS_AT_LEAST, GUESS_MULTIPLE, GUESS_FIXED } hunt_guess_kind;

/* What holds of a size in the case as written, and what the operator's contract may demand. */
typedef struct hunt_guess {
    size_t size;
    hunt_guess_kind kind;
    int64_t value;
    const char *doubt; /* what to say of a failure that breaks it */
} hunt_guess;

/* What a run took. */
typedef struct hunt_cost {
    aiv_sizes sizes;
    uint64_t variant;
    double per_element;
} hunt_cost;

/* A case to start from. */
struct hunt_origin {
    suite_case c;
    const char *device;
    int64_t chip_cores, chip_ub_bytes;
    int64_t too_little_ub; /* the most below the chip's that its buffers did not fit, or 0 */
    uint64_t seed;
    bool is_ascend_c;
    bool has_golden;      /* a reference that is not the operator's own */
    bool has_own_verdict; /* rules or expected values, which may be needed for it to pass */
    bool plans_by_golden; /* the golden's input hook changes the plan */
    bool has_indices;     /* drawn at random, so they may repeat */
    bool is_guessed;      /* the sweep is not the user's */
    aiv_sweep sweep;
    AIV_LIST(aiv_node *) patterns; /* the case with names for its sizes; then with other dtypes */
    AIV_LIST(hunt_guess) guesses;
    AIV_LIST(hunt_cost) costs;
    aiv_text_list input_names;
    hunt_plan start;
    const char *start_cause; /* NULL, unless the case fails as it is written */
    hunt_plan *pool;         /* accepted plans, for new points to start from */
    size_t pool_count;
};

typedef struct hunt_failure {
    hunt_plan plan;
    case_result *result;
    const char *cause; /* equal for failures that are reported as one */
    const char *doubt; /* or NULL */
    /* For wrong values. */
    const char *output; /* or NULL */
    hunt_difference difference;
    case_result *other_result; /* NULL, unless they are wrong by another plan's */
    hunt_point other;
} hunt_failure;

typedef struct hunt_group {
    const char *cause;
    hunt_failure best;
    int64_t first_run, last_run, runs;
    bool is_standing;
} hunt_group;

typedef struct hunt {
    hunter *hunter;
    aiv_arena *arena;
    const char *key; /* of its operator */
    hunt_report report;
    aiv_dice dice;
    AIV_LIST(hunt_origin *) origins;
    hunt_counts tried, traits, edges, kernels, broken_kernels, missed_kernels, noted;
    hunt_plan queue[HUNT_QUEUE]; /* plans at an edge, which wait for their run */
    size_t queued;
    AIV_LIST(hunt_group) groups;
    const hunt_group *shrinking; /* or NULL */
    int64_t standing;            /* of the groups */
    int64_t hangs, slow_runs;
    double work;    /* of all the runs, as hunt_work_of counts it */
    double started; /* by watch_now */
    bool is_searching;
    bool was_slow; /* the last run took more than the short time limit */
} hunt;

/* ---- origin.c ---- */

/* A loaded case as a starting point. NULL, with a result for the caller to free, if it is unusable.
 */
hunt_origin *hunt_make_origin(hunt *h, const suite_case *c, const aiv_case *loaded,
                              case_result **refusal);
/* "name: x [S1, S2], w [S2]". */
const char *hunt_describe_origin(aiv_arena *arena, const hunt_origin *origin);

/* ---- sizes.c ---- */

/* Gives names to the sizes of the origin's pattern. `planned` is the result of its tiling. */
void hunt_guess_sizes(aiv_arena *arena, hunt_origin *origin, const case_result *planned);

/* ---- dtypes.c ---- */

/* Adds a pattern for each other set of dtypes that the operator accepts. */
void hunt_add_dtypes(hunt *h, hunt_origin *origin);

/* ---- point.c ---- */

static inline bool hunt_has_chips_limits(const hunt_point *p) {
    return p->cores == p->origin->chip_cores && p->ub_bytes == p->origin->chip_ub_bytes;
}

/* Brings each size into its range. False if a range is empty. */
bool hunt_settle(hunt_point *p);
/* Moves the sizes so that they keep to the guesses. */
void hunt_keep_guesses(hunt_point *p);
/* The doubt of the first guess that the point breaks, or NULL. */
const char *hunt_broken_guess(const hunt_point *p);
uint64_t hunt_point_hash(const hunt_point *p);
/* The point as a case; NULL if a size cannot be worked out. */
aiv_node *hunt_case_at(aiv_arena *arena, const hunt_point *p);
/* "x float16 [3, 65], w float16 [65]; 2 cores". */
const char *hunt_describe_point(aiv_arena *arena, const hunt_point *p);
/* "2 cores and 8192 bytes of UB", as far as they are not the chip's. */
const char *hunt_describe_limits(aiv_arena *arena, const hunt_point *p);

/* ---- probe.c ---- */

/* The caller frees both results. A `patient` run has the usual time limit, and not a short one. */
case_result *hunt_tile(hunt *h, const hunt_point *p);
case_result *hunt_run(hunt *h, const hunt_point *p, bool patient);
bool hunt_timed_out(const case_result *result);
hunt_plan hunt_plan_of(const hunt *h, const hunt_point *p, const case_result *tiled);
hunt_plan hunt_probe(hunt *h, const hunt_point *p);
/* Whether running it compiles nothing. */
bool hunt_is_built(const hunt *h, const hunt_plan *plan);
/* Adds a line to the report's notes, unless one of this `kind` is there. */
void hunt_note(hunt *h, const char *kind, const char *format, ...) AIV_PRINTF_LIKE(3, 4);

/* ---- cost.c ---- */

double hunt_work_of(const case_result *result);
void hunt_learn_cost(hunt *h, const hunt_plan *plan, const case_result *result);
/* Whether the work that the plan is likely to take is within the search's allowance. */
bool hunt_can_afford(const hunt *h, const hunt_plan *plan);
/* Whether this share of --max-seconds has passed. */
bool hunt_is_late(const hunt *h, double share);

/* ---- draw.c ---- */

/* A point near `parent`, or far from it, whose largest input has about `room` elements at most. */
hunt_point hunt_draw(hunt *h, const hunt_plan *parent, int64_t room);
/* Gives a point other cores, or another UB size. */
void hunt_draw_limits(hunt *h, hunt_point *p);

/* ---- steer.c ---- */

/* The most promising plan to run next; false if this attempt met none. */
bool hunt_choose(hunt *h, hunt_origin *origin, hunt_plan *next);
/* Whether the budget of kernels allows it. */
bool hunt_may_run(hunt *h, const hunt_plan *plan);
/* Whether it may run, and has a field below 0 that was so in no earlier run. */
bool hunt_has_new_negative(hunt *h, const hunt_plan *plan);
void hunt_remember(hunt *h, const hunt_plan *plan);
/* Another plan for the same data, which is not `avoid` either and needs no compile. */
bool hunt_find_other(hunt *h, const hunt_plan *plan, const hunt_plan *avoid, hunt_plan *other);

/* ---- stretch.c ---- */

/* Plans in which one size is ever longer. The second takes the last, and the work of its
 * run. Each is false if there is no such plan. */
bool hunt_stretch_first(hunt *h, const hunt_origin *origin, size_t size, hunt_plan *plan);
bool hunt_stretch_more(hunt *h, size_t size, double work, hunt_plan *plan);

/* On the chip's own cores and UB, with the other sizes as small as they may be. The second finds
 * about the longest that can run, and is false if there is no new one. */
hunt_plan hunt_plan_alone(hunt *h, const hunt_origin *origin, size_t size, int64_t length);
bool hunt_longest(hunt *h, const hunt_origin *origin, size_t size, hunt_plan *plan);

/* ---- verdict.c ---- */

/* Each takes over its results, and is true if `failure` then holds them. The first hands the result
 * back, in failure->result, when it is false. */
bool hunt_judge(hunt *h, const hunt_plan *plan, case_result *result, hunt_failure *failure);
bool hunt_judge_pair(const hunt_plan *plan, case_result *result, const hunt_point *other,
                     case_result *other_result, hunt_failure *failure);
/* Whether wrong values stay wrong with other data. Any other failure needs no proof. */
bool hunt_confirm(hunt *h, const hunt_failure *failure);
/* An output of a result, with its data; it is not present if there is none. */
aiv_tensor hunt_values_of(const case_result *result, const char *output, bool golden);
void hunt_free_failure(hunt_failure *failure);

/* ---- standing.c ---- */

const char *hunt_cause_of_finding(aiv_arena *arena, const aiv_finding *finding);
bool hunt_is_judged_wrong(const case_result *result);
/* Whether it shows only missing synchronisation, which sizes that do not match cannot explain. */
bool hunt_is_only_unordered(const hunt_failure *failure);
bool hunt_may_stand(const hunt_failure *failure);
/* Gives the result the status that it would have without the standing findings. */
void hunt_hide_standing(hunt *h, case_result *result);

/* ---- group.c ---- */

/* Takes over the failure. False if it did not stand up. */
bool hunt_add_failure(hunt *h, hunt_failure *failure);
/* Shrinks each group, and makes it a finding of the report. */
void hunt_conclude(hunt *h);

/* ---- shrink.c ---- */

void hunt_shrink(hunt *h, hunt_failure *failure);

/* ---- search.c ---- */

void hunt_search(hunt *h);

#endif
