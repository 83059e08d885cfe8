#include "vector_isa/core/findings.h"

#include "vector_isa/inspect.h"
#include "vector_isa/numerics/splitmix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *fix;
} kinds[AIV_KIND_COUNT] = {
    [AIV_UB_OVERRUN] = {"ub_overrun",
                        "make the buffer larger, or reduce the count, offset or strides"},
    [AIV_GM_OVERRUN] =
        {"gm_overrun",
         "copy only the elements that are left; aiv_data_copy_pad takes a length in bytes"},
    [AIV_MISALIGNED] = {"misaligned",
                        "round the offset, or the length of each row, up to that alignment"},
    [AIV_UB_BUDGET] = {"ub_budget",
                       "choose a smaller tile, and work out the budget in signed arithmetic"},
    [AIV_OVERLAP] = {"overlap", "write to a separate buffer, or make dst coincide with the source"},
    [AIV_DROPPED_TAIL] = {"dropped_tail", "use aiv_data_copy_pad, which takes a length in bytes"},
    [AIV_UNDEFINED_DATA] = {"undefined_data",
                            "fill the buffer with aiv_duplicate first (0 times undefined data may "
                            "be NaN), or leave those lanes out"},
    [AIV_UNWRITTEN_OUTPUT] =
        {"unwritten_output",
         "check the last tile and the last core, or declare the output as zeroed"},
    [AIV_INPUT_WRITTEN] =
        {"input_written",
         "write to an output or the workspace, or declare an output with this input as its alias"},
    [AIV_PIPE_RACE] = {"pipe_race", ""},
    [AIV_CORE_RACE] =
        {"core_race",
         "give each core its own bytes, put aiv_sync_all between the two, or make both atomic"},
    [AIV_SCALAR_CACHE] = {"scalar_cache", "call aiv_data_cache_clean_and_invalid between the two, "
                                          "or go through UB with aiv_data_copy_pad"},
    [AIV_WAIT_WITHOUT_SET] =
        {"wait_without_set",
         "set the flag first: before the loop, and again at the end of each tile"},
    [AIV_FLAG_SET_TWICE] =
        {"flag_set_twice",
         "wait for the flag in between, or take a second id from aiv_alloc_event_id"},
    [AIV_FLAG_LEFT_SET] = {"flag_left_set",
                           "wait for the flag, or dequeue the tensor, before the kernel returns"},
    [AIV_QUEUE_MISUSE] =
        {"queue_misuse",
         "keep to the order aiv_alloc_tensor, aiv_enque, aiv_deque, aiv_free_tensor"},
    [AIV_SYNC_ALL_MISMATCH] =
        {"sync_all_mismatch",
         "call aiv_sync_all equally often on every launched core, even one without work"},
    [AIV_BAD_ARGUMENT] =
        {"bad_argument",
         "change the argument; where it is too large, split the work over several calls"},
    [AIV_UNSUPPORTED] = {"unsupported",
                         "cast to a type that the chip has, or branch on aiv_get_arch"},
    [AIV_MODE_LEFT_SET] = {"mode_left_set", "restore the mode before the kernel returns"},
    [AIV_EMPTY_INSTRUCTION] = {"empty_instruction", "skip the call when there is nothing to do"},
    [AIV_SQRT_RANGE] = {"sqrt_range", "scale the operand down, or use a 1 ULP mode"},
    [AIV_MISSING_MEM_BAR] = {"missing_mem_bar", ""},
    [AIV_UNALIGNED_MISUSE] = {"unaligned_misuse", ""},
    [AIV_THREAD_RACE] = {"thread_race", "put asc_syncthreads between the two, give each thread its "
                                        "own element, or make both atomic"},
    [AIV_BARRIER_MISMATCH] = {"barrier_mismatch", "let every thread reach the same barrier, even "
                                                  "one without work"},
    [AIV_LAUNCH_BOUND] = {"launch_bound",
                          "start fewer threads, or raise __launch_bounds__, which is "
                          "1024 by default and 2048 at most"},
    [AIV_ASSERT] = {"assert", "check the tiling data and the inputs that lead here"},
};

const char *aiv_finding_kind_at(size_t index) {
    return index < AIV_KIND_COUNT ? kinds[index].name : NULL;
}

static bool same_place(aiv_where a, aiv_where b) {
    return a == b || (a != NULL && b != NULL && strcmp(aiv_where_text(a), aiv_where_text(b)) == 0);
}

static uint64_t with_text(uint64_t hash, aiv_where where) {
    for (const char *at = where != NULL ? aiv_where_text(where) : ""; *at != '\0'; at++) {
        hash = hash * 31 + (uint8_t)*at;
    }
    return aiv_random_bits(hash, 0);
}

static uint64_t hash_of(const aiv_note *note) {
    return with_text(with_text(note->kind, note->at), note->other);
}

static bool is_same(const aiv_stored_finding *stored, const aiv_note *note) {
    return stored->kind == note->kind &&
           (stored->shown.severity == AIV_WARNING) == note->is_warning &&
           same_place(stored->at, note->at) && same_place(stored->other, note->other) &&
           strncmp(stored->buffer, note->buffer == NULL ? "" : note->buffer, AIV_NAME_BYTES - 1) ==
               0;
}

aiv_stored_finding *aiv_findings_find(const aiv_findings *list, const aiv_note *note) {
    if (list->count == 0) {
        return NULL;
    }
    const uint64_t hash = hash_of(note);
    const size_t mask = list->slots.count - 1;
    for (size_t slot = hash & mask; list->slots.items[slot] != 0; slot = (slot + 1) & mask) {
        aiv_stored_finding *stored = &list->items[list->slots.items[slot] - 1];
        if (stored->hash == hash && is_same(stored, note)) {
            return stored;
        }
    }
    return NULL;
}

static void take_slot(aiv_findings *list, uint64_t hash, size_t index) {
    const size_t mask = list->slots.count - 1;
    size_t slot = hash & mask;
    while (list->slots.items[slot] != 0) {
        slot = (slot + 1) & mask;
    }
    list->slots.items[slot] = (uint32_t)index + 1;
}

/* A new last finding, which the caller fills in and gives that hash. NULL when out of memory. */
static aiv_stored_finding *append(aiv_findings *list, uint64_t hash) {
    if (list->count == 0 || 2 * list->count >= list->slots.count) {
        const size_t slots = list->count == 0 ? 16 : 2 * list->slots.count;
        if (!AIV_RESERVE(&list->slots, slots)) {
            return NULL;
        }
        list->slots.count = slots;
        memset(list->slots.items, 0, slots * sizeof *list->slots.items);
        for (size_t i = 0; i < list->count; i++) {
            take_slot(list, list->items[i].hash, i);
        }
    }
    aiv_stored_finding *stored = AIV_APPEND(list);
    if (stored != NULL) {
        take_slot(list, hash, list->count - 1);
    }
    return stored;
}

void aiv_findings_free(aiv_findings *list) {
    free(list->items);
    free(list->slots.items);
}

aiv_stored_finding *aiv_findings_add(aiv_findings *list, const aiv_note *note, int64_t core,
                                     aiv_language language, const char *format, va_list arguments) {
    aiv_stored_finding *stored = aiv_findings_find(list, note);
    if (stored != NULL) {
        return stored;
    }
    const uint64_t hash = hash_of(note);
    stored = append(list, hash);
    if (stored == NULL) {
        return NULL;
    }
    *stored = (aiv_stored_finding){
        .shown = {.kind = kinds[note->kind].name,
                  .severity = note->is_warning ? AIV_WARNING : AIV_ERROR,
                  .core = core,
                  .begin = note->bytes.begin,
                  .end = note->bytes.end},
        .kind = note->kind,
        .at = note->at,
        .other = note->other,
        .hash = hash,
        .has_stack = aiv_is_place(note->at),
        .pending_in = -1,
    };
    stored->shown.at.line = aiv_where_split(note->at, stored->at_file);
    stored->shown.other.line = aiv_where_split(note->other, stored->other_file);
    (void)snprintf(stored->buffer, sizeof stored->buffer, "%s",
                   note->buffer == NULL ? "" : note->buffer);
    aiv_reword(note->fix_is_worded ? AIV_C : language,
               note->fix == NULL ? kinds[note->kind].fix : note->fix, stored->fix,
               sizeof stored->fix);
    /* The format alone, since the arguments hold users' own names. */
    char reworded[2 * AIV_TEXT_BYTES];
    aiv_reword(language, format, reworded, sizeof reworded);
    (void)vsnprintf(stored->message, sizeof stored->message, reworded, arguments);
    return stored;
}

bool aiv_findings_merge(aiv_findings *list, aiv_findings *from) {
    for (size_t i = 0; i < from->count; i++) {
        const aiv_stored_finding *next = &from->items[i];
        const aiv_note note = {.kind = next->kind,
                               .is_warning = next->shown.severity == AIV_WARNING,
                               .at = next->at,
                               .other = next->other,
                               .buffer = next->buffer};
        /* A pending finding may yet be dropped, so each core's is kept until then. */
        if (next->pending_in < 0 && aiv_findings_find(list, &note) != NULL) {
            continue;
        }
        aiv_stored_finding *stored = append(list, next->hash);
        if (stored == NULL) {
            return false;
        }
        *stored = *next;
    }
    from->count = 0;
    return true;
}

void aiv_findings_publish(aiv_findings *list) {
    for (size_t i = 0; i < list->count; i++) {
        aiv_stored_finding *stored = &list->items[i];
        stored->shown.at.file = stored->at_file;
        stored->shown.other.file = stored->other_file;
        stored->shown.buffer = stored->buffer;
        stored->shown.message = stored->message;
        stored->shown.fix = stored->fix;
    }
}
