/* Mutexes. A lock waits for every earlier unlock of its id on another pipe. */
#include "vector_isa/core/access.h"
#include "vector_isa/core/flags.h"

static int32_t token_of(int32_t id, aiv_pipe pipe) {
    return AIV_FIRST_MUTEX_TOKEN + id * AIV_PIPE_COUNT + (int32_t)pipe;
}

void aiv_signal_mutex(aiv_core *core, aiv_pipe pipe, int32_t id) {
    for (int other = 0; other < AIV_PIPE_COUNT; other++) {
        core->mutexes[id].unseen[other] |= (uint8_t)(other != (int)pipe ? 1U << pipe : 0);
    }
    aiv_declare_sync(core, (aiv_sync){AIV_SIGNAL, pipe, pipe, token_of(id, pipe)});
}

void aiv_await_mutex(aiv_core *core, aiv_pipe pipe, int32_t id) {
    uint8_t *unseen = &core->mutexes[id].unseen[pipe];
    for (; *unseen != 0; *unseen &= (uint8_t)(*unseen - 1)) {
        const aiv_pipe source = (aiv_pipe)__builtin_ctz(*unseen);
        aiv_declare_sync(core, (aiv_sync){AIV_WAIT, source, pipe, token_of(id, source)});
    }
}

int32_t aiv_take_mutex(aiv_core *core) {
    const int32_t id = __builtin_ctz(~core->reserved_mutexes);
    if (id >= core->chip->mutexes) {
        aiv_fault(
            core,
            (aiv_note){
                .kind = AIV_QUEUE_MISUSE,
                .fix = "let several tensors share one queue's buffer: each buffer takes a mutex"},
            "%s: all %d mutexes are taken", core->instruction, core->chip->mutexes);
    }
    core->reserved_mutexes |= 1U << id;
    return id;
}

void aiv_give_mutex(aiv_core *core, int32_t id) {
    core->reserved_mutexes &= ~(1U << id);
}

static void begin_on_mutex(aiv_core *core, const char *instruction, aiv_where where, int64_t id) {
    aiv_begin(core, instruction, where);
    if (core->chip->mutexes == 0) {
        aiv_fault(core, (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "order the pipes with flags"},
                  "%s has no %s", core->sim->options.device->name, instruction);
    }
    aiv_need_range(core, "the mutex id", id, 0, core->chip->mutexes - 1);
}

void aiv_mutex_lock_fn(aiv_core *core, aiv_where where, aiv_pipe pipe, int64_t id) {
    begin_on_mutex(core, "Mutex::Lock", where, id);
    aiv_need_range(core, "the pipe", pipe, AIV_PIPE_S, AIV_PIPE_MTE3);
    aiv_mutex_state *mutex = &core->mutexes[id];
    if (mutex->locked_at != NULL) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_FLAG_SET_TWICE,
                              .other = mutex->locked_at,
                              .fix = "unlock it first, or use another id"},
                   "mutex %" PRId64 " has been locked since %s; the device may hang", id,
                   aiv_where_brief(mutex->locked_at));
    }
    mutex->locked_at = where;
    mutex->holder = pipe;
    aiv_await_mutex(core, pipe, (int32_t)id);
}

void aiv_mutex_unlock_fn(aiv_core *core, aiv_where where, aiv_pipe pipe, int64_t id) {
    begin_on_mutex(core, "Mutex::Unlock", where, id);
    aiv_need_range(core, "the pipe", pipe, AIV_PIPE_S, AIV_PIPE_MTE3);
    aiv_mutex_state *mutex = &core->mutexes[id];
    if (mutex->locked_at == NULL || mutex->holder != pipe) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_WAIT_WITHOUT_SET,
                              .other = mutex->locked_at,
                              .fix = "lock it first, on the same pipe"},
                   "pipe %s unlocks mutex %" PRId64 ", which it has not locked",
                   aiv_pipe_name(pipe), id);
    }
    mutex->locked_at = NULL;
    aiv_signal_mutex(core, pipe, (int32_t)id);
}

int64_t aiv_alloc_mutex_id_fn(aiv_core *core, aiv_where where) {
    begin_on_mutex(core, "AllocMutexID", where, 0);
    return aiv_take_mutex(core);
}

void aiv_release_mutex_id_fn(aiv_core *core, aiv_where where, int64_t id) {
    begin_on_mutex(core, "ReleaseMutexID", where, id);
    aiv_give_mutex(core, (int32_t)id);
}

void aiv_check_mutexes_are_free(aiv_core *core) {
    for (int32_t id = 0; id < core->chip->mutexes; id++) {
        if (core->mutexes[id].locked_at != NULL) {
            aiv_report(
                core,
                (aiv_note){.kind = AIV_FLAG_LEFT_SET,
                           .at = core->mutexes[id].locked_at,
                           .fix = "unlock it before the kernel returns"},
                "mutex %d is still locked when the kernel returns; it would hang the next kernel",
                id);
        }
    }
}
