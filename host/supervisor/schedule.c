#include "host/supervisor/schedule.h"

#include "host/base/notice.h"
#include "host/process/machine.h"
#include "host/supervisor/lane.h"
#include "host/supervisor/progress.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* Results wait in memory for their turn, so the lanes may not run further ahead than this. */
enum { MOST_WAITING = 4096 };

typedef struct task_state {
    const task *task;
    group_progress *group;
    case_result *result; /* NULL until it is known, and again once it is delivered */
    lane_output output;
} task_state;

typedef struct lane_state {
    lane lane;
    group_progress *group; /* that it last worked on, or NULL */
    task_state *running;   /* or NULL */
} lane_state;

typedef struct scheduler {
    const schedule *plan;
    supervisor *own;
    aiv_arena arena;
    group_progress *groups;
    task_state *tasks;
    lane_state *lanes;
    size_t task_count, lane_count;
    size_t delivered, waiting;
} scheduler;

task task_of(aiv_arena *arena, const suite_case *c) {
    task t = {.c = *c};
    const char **const texts[] = {&t.c.name, &t.c.own_name, &t.c.problem};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        *texts[i] = *texts[i] != NULL ? aiv_arena_printf(arena, "%s", *texts[i]) : NULL;
    }
    return t;
}

static case_result *run_task(void *context, supervisor *own, size_t number) {
    const scheduler *s = context;
    own->jobs = (int64_t)number; /* so that a trace's ids do not depend on the lane */
    return supervisor_run(own, &s->tasks[number].task->c, NULL);
}

static void finish(scheduler *s, task_state *state, case_result *result) {
    supervisor_name_result(result, &state->task->c);
    progress_note(&s->arena, state->group, state->task, result);
    state->result = result;
    s->waiting++;
}

static void fail(scheduler *s, task_state *state, const char *what, const char *cause) {
    case_result *result = result_create();
    result_set_status(result, STATUS_ERROR, "%s: %s; try fewer --jobs", what, cause);
    finish(s, state, result);
}

static void deliver(scheduler *s) {
    for (; s->delivered < s->task_count && s->tasks[s->delivered].result != NULL; s->delivered++) {
        task_state *state = &s->tasks[s->delivered];
        aiv_notice_bytes(state->output.bytes, state->output.size);
        s->plan->deliver(s->plan->context, (size_t)(state->group - s->groups), state->task,
                         state->result);
        free(state->output.bytes);
        result_free(state->result);
        state->result = NULL;
        s->waiting--;
    }
}

static bool can_begin(const scheduler *s, const group_progress *group) {
    return progress_is_ready(group) &&
           (s->waiting < MOST_WAITING || group->first + group->next == s->delivered);
}

/* A lane stays with its group, then takes one that no lane has, and at last helps another. */
static group_progress *choose_group(const scheduler *s, const lane_state *l) {
    if (l->group != NULL && can_begin(s, l->group)) {
        return l->group;
    }
    group_progress *shared = NULL;
    for (group_progress *group = s->tasks[s->delivered].group;
         group < s->groups + s->plan->groups.count; group++) {
        if (can_begin(s, group) && group->running == 0) {
            return group;
        }
        shared = shared == NULL && can_begin(s, group) ? group : shared;
    }
    return shared;
}

/* False if there is nothing for the lane to do now. */
static bool begin_next(scheduler *s, lane_state *l) {
    group_progress *group = choose_group(s, l);
    if (group == NULL) {
        return false;
    }
    const size_t number = group->first + group->next++;
    task_state *state = &s->tasks[number];
    case_result *decided = progress_decide(group, state->task);
    l->group = group;
    if (decided != NULL) {
        finish(s, state, decided);
    } else if (s->lane_count == 1) {
        s->plan->wait(s->plan->context, state->task);
        finish(s, state, run_task(s, s->own, number));
    } else if (lane_send(&l->lane, number)) {
        l->running = state;
        group->running++;
    } else {
        fail(s, state, "cannot start a process", strerror(errno));
    }
    return true;
}

static void occupy(scheduler *s, lane_state *l) {
    while (l->running == NULL && s->delivered < s->task_count && begin_next(s, l)) {
        deliver(s);
    }
}

static void take_answer(scheduler *s, lane_state *l) {
    task_state *state = l->running;
    case_result *result = lane_receive(&l->lane, &state->output);
    l->running = NULL;
    state->group->running--;
    if (result != NULL) {
        finish(s, state, result);
    } else {
        fail(s, state, "the process that watched this case ended", "perhaps for lack of memory");
    }
    deliver(s);
    occupy(s, l); /* before any other lane can take over its group */
}

static void await_answers(scheduler *s) {
    struct pollfd ends[MAX_LANES];
    int32_t busy = 0;
    for (size_t i = 0; i < s->lane_count; i++) {
        const bool is_busy = s->lanes[i].running != NULL;
        ends[i] = (struct pollfd){.fd = is_busy ? s->lanes[i].lane.channel : -1, .events = POLLIN};
        busy += is_busy ? 1 : 0;
    }
    if (busy == 0) {
        return;
    }
    machine_set_busy(busy);
    s->plan->wait(s->plan->context, s->tasks[s->delivered].task);
    (void)poll(ends, s->lane_count, -1);
    for (size_t i = 0; i < s->lane_count; i++) {
        if (ends[i].revents != 0) {
            take_answer(s, &s->lanes[i]);
        }
    }
}

static void list_tasks(scheduler *s) {
    s->groups = AIV_NEW(&s->arena, group_progress, s->plan->groups.count);
    for (size_t i = 0; i < s->plan->groups.count; i++) {
        s->groups[i] = (group_progress){.group = &s->plan->groups.items[i], .first = s->task_count};
        s->task_count += s->groups[i].group->tasks.count;
    }
    s->tasks = AIV_NEW(&s->arena, task_state, s->task_count);
    for (group_progress *group = s->groups; group < s->groups + s->plan->groups.count; group++) {
        for (size_t i = 0; i < group->group->tasks.count; i++) {
            s->tasks[group->first + i] =
                (task_state){.task = &group->group->tasks.items[i], .group = group};
        }
    }
}

void schedule_run(const schedule *plan, supervisor *own) {
    scheduler s = {.plan = plan, .own = own};
    list_tasks(&s);
    s.lane_count = (size_t)aiv_greater(
        aiv_lesser(aiv_lesser(plan->jobs, MAX_LANES), (int64_t)s.task_count), 1);
    s.lanes = AIV_NEW(&s.arena, lane_state, s.lane_count);
    for (size_t i = 0; i < s.lane_count; i++) {
        s.lanes[i].lane = (lane){(int32_t)i, own, run_task, &s, -1};
    }
    if (s.lane_count > 1) {
        machine_share((int32_t)s.lane_count);
    }
    while (s.delivered < s.task_count) {
        for (size_t i = 0; i < s.lane_count; i++) {
            occupy(&s, &s.lanes[i]);
        }
        await_answers(&s);
    }
    for (size_t i = 0; i < s.lane_count; i++) {
        lane_stop(&s.lanes[i].lane);
    }
    aiv_arena_clear(&s.arena);
}
