/* Findings: their kinds, and lists that hold each once per pair of source lines. */
#ifndef AIV_CORE_FINDINGS_H
#define AIV_CORE_FINDINGS_H

#include "aivsim/sim.h"
#include "vector_isa/memory/footprint.h"
#include "vector_isa/memory/gm.h"
#include "vector_isa/source/place.h"
#include "vector_isa/source/wording.h"

#include <stdarg.h>

typedef enum aiv_kind {
    AIV_UB_OVERRUN,
    AIV_GM_OVERRUN,
    AIV_MISALIGNED,
    AIV_UB_BUDGET,
    AIV_OVERLAP,
    AIV_DROPPED_TAIL,
    AIV_UNDEFINED_DATA,
    AIV_UNWRITTEN_OUTPUT,
    AIV_INPUT_WRITTEN,
    AIV_PIPE_RACE,
    AIV_CORE_RACE,
    AIV_SCALAR_CACHE,
    AIV_WAIT_WITHOUT_SET,
    AIV_FLAG_SET_TWICE,
    AIV_FLAG_LEFT_SET,
    AIV_QUEUE_MISUSE,
    AIV_SYNC_ALL_MISMATCH,
    AIV_BAD_ARGUMENT,
    AIV_UNSUPPORTED,
    AIV_MODE_LEFT_SET,
    AIV_EMPTY_INSTRUCTION,
    AIV_SQRT_RANGE,
    AIV_ASSERT,
    AIV_MISSING_MEM_BAR,
    AIV_UNALIGNED_MISUSE,
    AIV_THREAD_RACE,
    AIV_BARRIER_MISMATCH,
    AIV_LAUNCH_BOUND,
    AIV_KIND_COUNT
} aiv_kind;

/* All of a finding but its message. */
typedef struct aiv_note {
    aiv_kind kind;
    bool is_warning;
    aiv_where at; /* NULL: the instruction being run */
    aiv_where other;
    const char *buffer;
    aiv_span bytes;
    const char *fix;    /* NULL: the kind's usual one */
    bool fix_is_worded; /* in the kernel's own language already */
} aiv_note;

enum { AIV_TEXT_BYTES = 640 };

/* Owns its text, since a user's kernel may be unloaded before the results are read. */
typedef struct aiv_stored_finding {
    aiv_finding shown; /* its pointers are set by aiv_findings_publish */
    aiv_kind kind;
    aiv_where at, other;
    uint64_t hash;      /* of those three */
    bool has_stack;     /* `at` is a place, which outlasts the kernel */
    int32_t pending_in; /* a GM buffer, if a later write to it can make this harmless; else -1 */
    char at_file[AIV_PATH_BYTES], other_file[AIV_PATH_BYTES];
    char buffer[AIV_NAME_BYTES];
    char message[AIV_TEXT_BYTES], fix[AIV_TEXT_BYTES];
} aiv_stored_finding;

/* Setting `count` to 0 empties it. */
typedef struct aiv_findings {
    aiv_stored_finding *items;
    size_t count, capacity;
    AIV_ARRAY(uint32_t) slots; /* a hash table of indices plus 1, at most half full */
} aiv_findings;

void aiv_findings_free(aiv_findings *list);

/* The finding of this kind, lines and buffer, or NULL. */
aiv_stored_finding *aiv_findings_find(const aiv_findings *list, const aiv_note *note);

/* Adds it unless it is there, in the words of `language`. NULL when out of memory. */
aiv_stored_finding *aiv_findings_add(aiv_findings *list, const aiv_note *note, int64_t core,
                                     aiv_language language, const char *format, va_list arguments)
    AIV_PRINTF_LIKE(5, 0);

/* Moves over those that `list` lacks. False when out of memory. */
bool aiv_findings_merge(aiv_findings *list, aiv_findings *from);

/* Makes `shown` valid until the list changes. */
void aiv_findings_publish(aiv_findings *list);

#endif
