/* The checker against a naive model, which keeps every access and every byte. A random program is
 * grown from the steps that the model finds safe, and must be clean until a racing one is added. */
#include "ut/vector_isa/check/programs.h"

#include <criterion/criterion.h>

enum { MOST_STEPS = 600, PIPES = 4, ROUNDS = 120 };

/* The sets hold indices of steps. */
typedef struct model {
    bool auto_sync, orders_vectors, is_950;
    step steps[MOST_STEPS + 1];
    int64_t count;
    bit_set issued[PIPES], awaited[PIPES];
    bit_set flags[PIPES][PIPES];
    bool raised[PIPES][PIPES];
} model;

static bool conflict(const step *a, const step *b) {
    if (a->kind == STEP_ATOMIC && b->kind == STEP_ATOMIC) {
        return false;
    }
    return sets_meet(&a->writes, &b->writes) || sets_meet(&a->writes, &b->reads) ||
           sets_meet(&a->reads, &b->writes);
}

static bit_set behind(const model *m, aiv_pipe pipe) {
    bit_set all = m->issued[pipe];
    set_join(&all, &m->awaited[pipe]);
    return all;
}

static void await(model *m, aiv_pipe pipe, bit_set steps) {
    for (int other = 0; other < PIPES; other++) {
        if (pipe == AIV_PIPE_S || other == (int)pipe) {
            set_join(&m->awaited[other], &steps);
        }
    }
}

static bool depends_on(const model *m, const step *next, int64_t index) {
    const step *earlier = &m->steps[index];
    const bool is_in_order =
        earlier->pipe == next->pipe &&
        (next->pipe == AIV_PIPE_S || (next->pipe == AIV_PIPE_V && m->orders_vectors));
    return !is_in_order && earlier->kind != STEP_GET && !set_has(&m->awaited[next->pipe], index) &&
           conflict(earlier, next);
}

static bool races(const model *m, const step *next) {
    for (int64_t i = 0; i < m->count; i++) {
        const bool has_scalar = next->pipe == AIV_PIPE_S || m->steps[i].pipe == AIV_PIPE_S;
        if (!(m->auto_sync && has_scalar) && depends_on(m, next, i)) {
            return true;
        }
    }
    return false;
}

static void add_access(model *m, const step *next) {
    /* The flags of auto_sync, for the pipes in turn. */
    for (int pipe = AIV_PIPE_V; next->pipe == AIV_PIPE_S && pipe < PIPES; pipe++) {
        for (int64_t i = 0; i < m->count; i++) {
            if ((int)m->steps[i].pipe == pipe && depends_on(m, next, i)) {
                await(m, AIV_PIPE_S, behind(m, (aiv_pipe)pipe));
            }
        }
    }
    set_add(&m->issued[next->pipe], m->count);
    m->steps[m->count++] = *next;
}

static void add_sync(model *m, ut_rng *rng) {
    const aiv_pipe source = (aiv_pipe)ut_int(rng, 0, PIPES - 1);
    const aiv_pipe pipe = (aiv_pipe)ut_int(rng, 0, PIPES - 1);
    step_kind kind = STEP_RESET;
    if (source != pipe) {
        kind = m->raised[source][pipe] ? STEP_WAIT_FLAG : STEP_SET_FLAG;
        m->raised[source][pipe] = kind == STEP_SET_FLAG;
        if (kind == STEP_SET_FLAG) {
            m->flags[source][pipe] = behind(m, source);
        } else {
            await(m, pipe, m->flags[source][pipe]);
        }
    } else if (pipe != AIV_PIPE_S) {
        kind = STEP_BARRIER;
        await(m, pipe, behind(m, pipe));
    } else if (ut_int(rng, 0, 7) > 0 || m->auto_sync) {
        /* Where one of the compiler's flags implies another, nothing says which it inserts. Only
         * without a reset do the checker and the model try them in the same order. */
        return;
    } else if (m->is_950) {
        await(m, AIV_PIPE_MTE3, behind(m, AIV_PIPE_V));
        await(m, AIV_PIPE_MTE2, behind(m, AIV_PIPE_MTE2));
        await(m, AIV_PIPE_MTE3, behind(m, AIV_PIPE_MTE3));
    }
    m->steps[m->count++] = (step){.kind = kind, .pipe = pipe, .source = source};
}

static void check_pipes(aiv_sim *sim, model *m, ut_rng *rng, const char *device) {
    const int64_t length = ut_int(rng, 5, MOST_STEPS);
    const int64_t sync_percent = ut_int(rng, 5, 70);
    program whole = {m->steps, 0};
    while (m->count < length) {
        if (ut_int(rng, 0, 99) < sync_percent) {
            add_sync(m, rng);
            continue;
        }
        step next = random_access(rng, STEP_ADD, STEP_PUT);
        if (!races(m, &next)) {
            add_access(m, &next);
        } else if (ut_int(rng, 0, m->count / 8) == 0) {
            next.where = "last.c:2";
            m->steps[m->count] = next;
            whole.count = m->count + 1;
            const aiv_finding *race =
                first_finding(sim, device, m->auto_sync, &whole, 1, "pipe_race");
            cr_assert(race != NULL && race->at.line == 2, "step %d is missed", (int)m->count);
        }
    }
    whole.count = m->count;
    const aiv_finding *race = first_finding(sim, device, m->auto_sync, &whole, 1, "pipe_race");
    cr_assert_null(race, "false alarm: %s", race == NULL ? "" : race->message);
}

Test(races, between_pipes_match_the_model) {
    static model m;
    aiv_sim *sim = aiv_sim_create();
    ut_rng rng = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const bool is_950 = round % 4 == 0;
        const bool auto_sync = round % 3 == 0;
        m = (model){
            .auto_sync = auto_sync, .orders_vectors = auto_sync || is_950, .is_950 = is_950};
        check_pipes(sim, &m, &rng, is_950 ? "ascend950" : "ascend910b");
    }
    aiv_sim_destroy(sim);
}

enum { CORES = 3, COPIES = 2 };

/* Each core has a UB of its own. */
static step random_copy_in_gm(ut_rng *rng) {
    step copy = random_access(rng, STEP_LOAD, STEP_ATOMIC);
    *(copy.kind == STEP_LOAD ? &copy.writes : &copy.reads) = (bit_set){{0}};
    return copy;
}

Test(races, between_cores_match_the_model) {
    static step steps[CORES * COPIES];
    const program programs[CORES] = {{steps, COPIES}, {&steps[2], COPIES}, {&steps[4], COPIES}};
    aiv_sim *sim = aiv_sim_create();
    ut_rng rng = {2};
    int racy = 0;
    for (int round = 0; round < 10 * ROUNDS; round++) {
        bool has_race = false;
        for (int i = 0; i < CORES * COPIES; i++) {
            steps[i] = random_copy_in_gm(&rng);
            for (int j = 0; j < i / COPIES * COPIES; j++) {
                has_race = has_race || conflict(&steps[i], &steps[j]);
            }
        }
        racy += has_race ? 1 : 0;
        cr_assert_eq(first_finding(sim, "ascend950", false, programs, CORES, "core_race") != NULL,
                     has_race, "round %d", round);
    }
    cr_assert(racy > ROUNDS / 2 && racy < 10 * ROUNDS - ROUNDS / 2, "%d are racy", racy);
    aiv_sim_destroy(sim);
}
