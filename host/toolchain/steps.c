#include "host/toolchain/steps.h"

#include "host/base/notice.h"
#include "host/process/machine.h"

#include <errno.h>
#include <string.h>

enum { POLL_NANOSECONDS = 3000000, POLLS_PER_NOTICE = 256 };

typedef struct running_step {
    build_step *step;
    size_t index;
    process child;
    const char *output, *dependencies;
    struct timespec start;
} running_step;

static const char *skip_separators(const char *at) {
    for (;; at++) {
        if (at[0] == '\\' && at[1] == '\n') {
            at++;
        } else if (*at != ' ') {
            return at;
        }
    }
}

word_list steps_read_dependencies(aiv_arena *arena, const char *text, bool is_link) {
    word_list paths = {0};
    const char *at = strstr(text, ": ");
    for (at = at != NULL ? skip_separators(at + 1) : ""; *at != '\0' && *at != '\n';
         at = skip_separators(at)) {
        text_buffer path = {0};
        while (*at != '\0' && *at != '\n' && !text_starts_with(at, is_link ? " \\\n" : " ")) {
            at += (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || text_starts_with(at, "$$");
            text_add_bytes(arena, &path, at++, 1);
        }
        list_add(arena, &paths, text_of(path));
    }
    return paths;
}

bool step_recall(const build_cache *cache, build_step *step) {
    cache_record record;
    const bool found = cache_load(cache, step->key, CACHE_BY_CONTENTS, &record);
    if (found) {
        step->record = record;
    }
    return found;
}

static bool is_link(const build_step *step) {
    return strcmp(step->extension, ".so") == 0;
}

static running_step start(aiv_arena *arena, const char *work, build_step *step, size_t index) {
    running_step run = {
        .step = step,
        .index = index,
        .output = aiv_arena_printf(arena, "%s/%s-%zu%s", work, step->key, index, step->extension)};
    run.dependencies = aiv_arena_printf(arena, "%s.d", run.output);
    word_list words = {0};
    list_add_all(arena, &words, step->command.items, step->command.count);
    if (is_link(step)) {
        pairs_add(arena, &words, "-Xlinker",
                  aiv_arena_printf(arena, "--dependency-file=%s", run.dependencies));
    } else {
        list_add_split(arena, &words, "-MD -MT product -MF");
        list_add(arena, &words, run.dependencies);
    }
    pairs_add(arena, &words, "-o", run.output);
    (void)clock_gettime(CLOCK_REALTIME_COARSE, &run.start);
    run.child = process_start_tool(arena, words.items, work);
    return run;
}

/* The key covers what is in the work folder, and the products of earlier steps. */
static bool is_in_key(const build_cache *cache, const char *work, const char *path) {
    return path_is_below(path, work) ||
           (path_is_below(path, cache->folder) &&
            strspn(path + strlen(cache->folder) + 1, "0123456789abcdef") == HASH_LENGTH);
}

/* False if the inputs are not known, or changed while the step ran. */
static bool add_inputs(const build_cache *cache, const char *work, const running_step *run) {
    aiv_arena *arena = cache->files->arena;
    aiv_text text;
    aiv_error ignored;
    if (!aiv_text_read(arena, run->dependencies, &text, &ignored)) {
        return false;
    }
    const word_list read = steps_read_dependencies(arena, text.bytes, is_link(run->step));
    word_list *inputs = &run->step->record.inputs;
    for (size_t i = 0; i < read.count; i++) {
        if (!is_in_key(cache, work, read.items[i])) {
            list_add_new(arena, inputs, read.items[i]);
        }
    }
    (void)files_contents(cache->files, *inputs);
    return !files_changed_since(cache->files, *inputs, run->start);
}

static bool finish(const build_cache *cache, const char *work, const running_step *run) {
    build_step *step = run->step;
    step->result = process_finish(cache->files->arena, run->child);
    if (step->result.failure != NULL) {
        return false;
    }
    step->record.product = cache_keep(cache, run->output, step->extension);
    if (step->record.product == NULL) {
        step->result.failure = aiv_arena_printf(
            cache->files->arena, "made nothing to keep in %s: %s", cache->folder, strerror(errno));
        return false;
    }
    step->has_known_inputs = add_inputs(cache, work, run);
    cache->files->is_unsettled |= !step->has_known_inputs;
    if (step->has_known_inputs && !step->is_saved_by_caller) {
        cache_save(cache, step->key, CACHE_BY_CONTENTS, &step->record);
    }
    return true;
}

int32_t steps_at_once(int32_t jobs) {
    return jobs > 0 ? jobs : machine_compilers();
}

/* The state of steps_run. */
typedef struct step_queue {
    const build_cache *cache;
    const char *work;
    step_list steps;
    bool *is_taken;
    running_step *running;
    size_t taken, active;
    const char *progress; /* the last that was shown, or NULL */
} step_queue;

/* A step that another worker is running waits, and is then found in the cache. */
static void try_to_start(step_queue *queue, size_t index) {
    aiv_arena *arena = queue->cache->files->arena;
    build_step *step = queue->steps.items[index];
    if (queue->is_taken[index] || !machine_try_lock(step->key)) {
        return;
    }
    queue->is_taken[index] = true;
    queue->taken++;
    if (machine_is_shared() && step_recall(queue->cache, step)) {
        machine_unlock(step->key);
        return;
    }
    if (step->title != NULL) {
        queue->progress = aiv_arena_printf(arena, "compiling [%zu/%zu] %s", queue->taken,
                                           queue->steps.count, step->title);
        aiv_notice_progress(queue->progress);
    }
    queue->running[queue->active++] = start(arena, queue->work, step, index);
}

void steps_run(const build_cache *cache, const char *work, step_list steps, int32_t jobs) {
    aiv_arena *arena = cache->files->arena;
    step_queue queue = {.cache = cache,
                        .work = work,
                        .steps = steps,
                        .is_taken = AIV_NEW(arena, bool, steps.count),
                        .running = AIV_NEW(arena, running_step, steps.count)};
    size_t end = steps.count; /* of those that may still start */
    for (size_t first = 0, polls = 1; queue.active > 0 || first < end; polls++) {
        for (size_t i = first; i < end && queue.active < (size_t)steps_at_once(jobs); i++) {
            try_to_start(&queue, i);
        }
        if (queue.progress != NULL && polls % POLLS_PER_NOTICE == 0) {
            aiv_notice_progress(queue.progress);
        }
        (void)nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        for (size_t i = queue.active; i-- > 0;) {
            const running_step *run = &queue.running[i];
            if (process_has_ended(run->child)) {
                end = finish(cache, work, run) || run->index > end ? end : run->index;
                if (!run->step->is_saved_by_caller) {
                    machine_unlock(run->step->key);
                }
                queue.running[i] = queue.running[--queue.active];
            }
        }
        while (first < end && queue.is_taken[first]) {
            first++;
        }
    }
}
