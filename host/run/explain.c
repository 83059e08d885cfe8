/* Says where the wrong elements of each failed output lie. To learn who wrote them, it runs the
 * kernel once more, so a case that passes pays nothing. */
#include "host/explain/patterns.h"
#include "host/result/collect.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WRITER_BYTES = 256 << 20 };

typedef struct suspect {
    wrong_set set; /* with a count of 0 if there is nothing to explain */
    writers writers;
    aiv_tensor output; /* as the first run left it */
    void *kept;        /* a copy of its data */
    bool is_reproduced;
} suspect;

typedef struct suspects {
    suspect *items; /* beside the call's outputs */
    int32_t count;
} suspects;

void trial_prepare_marks(trial *t) {
    const run_variation *variation = &t->job->variation;
    /* The advisor's search fails often on purpose, and reports only the runs that track ranges. */
    if (t->c.expect_failure != NULL || (variation->survey && !variation->track_ranges)) {
        return;
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const aiv_tensor parts = aiv_tensor_parts(&t->call.outputs.items[i].tensor);
        if (t->outputs[i].judged && parts.present) {
            t->outputs[i].terms.marks =
                calloc(aiv_bitmap_words(aiv_tensor_count(&parts)), sizeof(uint64_t));
        }
    }
}

static void note_write(void *context, const aiv_write *write) {
    const suspects *all = context;
    for (int32_t i = 0; i < all->count; i++) {
        writers_note(&all->items[i].writers, write);
    }
}

static size_t bytes_of(const suspect *s) {
    return s->output.present ? (size_t)aiv_tensor_bytes(&s->output) : 0;
}

static bool make_room(const trial *t, suspects all) {
    const int64_t most = aiv_lesser(MOST_WRITER_BYTES, t->runner->settings->max_memory / 8);
    bool has_room = true;
    for (int32_t i = 0; has_room && i < all.count; i++) {
        suspect *s = &all.items[i];
        s->output = t->call.outputs.items[i].tensor;
        s->kept = malloc(bytes_of(s) + 1);
        has_room =
            s->kept != NULL && (s->set.count == 0 ||
                                writers_open(&s->writers, &s->set.tensor,
                                             t->outputs[i].verdict.first.index, most / all.count));
    }
    return has_room;
}

/* Leaves the outputs as the first run did. */
static void run_watched(trial *t, suspects all) {
    for (suspect *s = all.items; s < all.items + all.count; s++) {
        if (bytes_of(s) > 0) {
            memcpy(s->kept, s->output.data, bytes_of(s));
            memset(s->output.data, TRIAL_POISON, bytes_of(s));
        }
    }
    aiv_options options = trial_options(t);
    options.no_check = true;
    options.trace = options.track_ranges = false;
    options.print = NULL;
    aiv_sim_watch_writes(t->runner->sim, note_write, &all);
    trial_enter(t, PHASE_KERNEL);
    const aiv_status status = t->call.op->steps->run(&t->call, t->runner->sim, &options);
    trial_enter(t, PHASE_WRITE);
    aiv_sim_watch_writes(t->runner->sim, NULL, NULL);
    for (int32_t i = 0; i < all.count; i++) {
        suspect *s = &all.items[i];
        t->call.outputs.items[i].tensor = s->output;
        if (bytes_of(s) > 0) {
            s->is_reproduced =
                status == AIV_OK && memcmp(s->kept, s->output.data, bytes_of(s)) == 0;
            memcpy(s->output.data, s->kept, bytes_of(s));
        }
    }
}

static void name_writers(trial *t, const suspect *s, int64_t first) {
    /* An unchecked build does not report the stores through pointers. */
    const bool sees_all = !t->runner->settings->no_check || !trial_is_ascend_c(t);
    const element_writer *writer = &s->writers.items[first - s->writers.first];
    result_writer *noted = &s->set.explanation->writer;
    noted->is_known = writer->is_written || sees_all;
    noted->core = writer->is_written ? writer->core : -1;
    noted->is_atomic = writer->is_atomic;
    result_collect_place(t->result, writer->where, &noted->at, &noted->stack);
    if (s->writers.end - s->writers.first == s->set.elements) {
        explain_writers(&s->set, &s->writers, sees_all);
    }
}

static bool describe_wrong_set(trial *t, int32_t i, wrong_set *set) {
    const trial_output *output = &t->outputs[i];
    result_output *noted = result_find_output(t->result, t->call.outputs.items[i].name);
    if (noted == NULL || output->terms.marks == NULL || output->verdict.passed ||
        output->verdict.mismatches == 0) {
        return false;
    }
    *set = (wrong_set){.tensor = aiv_tensor_parts(&t->call.outputs.items[i].tensor),
                       .marks = output->terms.marks,
                       .elements = output->verdict.count,
                       .count = output->verdict.mismatches,
                       .arena = &t->result->arena,
                       .explanation = &noted->explanation};
    explain_shape(set);
    explain_map(set);
    return true;
}

void trial_explain(trial *t) {
    if (t->mismatch == NULL) {
        return;
    }
    const suspects all = {AIV_NEW(t->c.arena, suspect, (size_t)t->call.outputs.count),
                          t->call.outputs.count};
    bool has_any = false;
    for (int32_t i = 0; i < all.count; i++) {
        has_any = describe_wrong_set(t, i, &all.items[i].set) || has_any;
    }
    if (has_any && make_room(t, all)) {
        run_watched(t, all);
    }
    for (int32_t i = 0; i < all.count; i++) {
        suspect *s = &all.items[i];
        if (s->set.count > 0 && s->is_reproduced) {
            name_writers(t, s, t->outputs[i].verdict.first.index);
        }
        writers_close(&s->writers);
        free(s->kept);
    }
}
