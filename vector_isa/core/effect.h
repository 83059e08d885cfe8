/* What instructions declare, and the observers that follow it: the checker and the cycle estimate.
 * An instruction places its operands, declares its effect, and only then changes memory. */
#ifndef AIV_CORE_EFFECT_H
#define AIV_CORE_EFFECT_H

#include "vector_isa/core/sites.h"
#include "vector_isa/memory/operand.h"
#include "vector_isa/support/transfer.h"

/* How the bits of dst follow from those of the sources. */
typedef enum aiv_flow {
    AIV_FLOW_NONE,  /* they do not: any dst gets constants or scalars */
    AIV_FLOW_TAKES, /* the sources steer the instruction or go to the scalar unit, and must be
                       defined */
    /* Lane-wise */
    AIV_FLOW_LANES,   /* lane i from lane i */
    AIV_FLOW_SELECT,  /* lane i from the source that bit i of `choices` picks */
    AIV_FLOW_COMPARE, /* bit i from lane i */
    /* Reductions */
    AIV_FLOW_GROUPS, /* a result from each group of lanes */
    AIV_FLOW_TOTAL,  /* all from all */
    AIV_FLOW_MATRIX, /* an element from a row and a column */
    /* Moves */
    AIV_FLOW_BURSTS,  /* within UB, or between UB and GM */
    AIV_FLOW_INDEXED, /* element by element, where one side's footprint is AIV_INDEXED */
    AIV_FLOW_PERMUTE  /* as `permute.move` does */
} aiv_flow;

typedef enum aiv_trait {
    AIV_READS_DST = 1 << 0,
    AIV_ACCUMULATES = 1 << 1, /* dst may be src1 with a repeat stride of 0 */
    AIV_KEEPS_BITS = 1 << 2,  /* a bit of dst depends on that bit of the sources alone */
    AIV_ONE_DECIDES = 1 << 3, /* Or; in And, a zero does */
    AIV_APART_ONLY = 1 << 4,  /* dst may share no byte with a source */
    AIV_ATOMIC = 1 << 5,
    AIV_ALREADY_READ = 1 << 6, /* an earlier effect of this instruction has read the sources */
    AIV_ADDRESSES =
        1 << 7, /* what it takes are addresses, so it cannot go on if they are undefined */
    AIV_UNCACHED = 1 << 9,      /* a scalar access to GM that goes round the scalar cache */
    AIV_SCALAR_FIRST = 1 << 12, /* the one source is the second operand */
    /* For the lane-wise driver alone. */
    AIV_SCALAR_AS_ROW = 1 << 13, /* the loop takes two tensors */
    AIV_CONVERTS = 1 << 8,
    AIV_SELECTS = 1 << 10,
    AIV_REUSES_BITS = 1 << 11 /* Select's first bits serve every repeat */
} aiv_trait;

/* What DataCopyPad puts around each burst in UB, in bytes. */
typedef struct aiv_padding {
    int64_t left;
    int64_t after; /* the right padding and the bytes that round the burst up to a block */
    bool only_at_end;
    bool is_defined;
    bool repeats_first; /* it holds copies of the burst's first element */
} aiv_padding;

/* Moves bytes from one image of UB to another, which an observer may also do with a shadow. */
typedef void aiv_move_fn(const aiv_core *core, const void *context, uint8_t *to,
                         const uint8_t *from);

typedef struct aiv_effect {
    aiv_flow flow;
    aiv_pipe pipe;
    uint32_t traits;
    int32_t sources, results;
    const aiv_operand *src, *dst; /* arrays */
    const aiv_operand *choices;   /* a bit for each lane, as Select takes; or NULL */
    int64_t choices_step;         /* bytes from one repeat's bits to the next's */
    const aiv_operand
        *tmp; /* left undefined, or NULL; in a total, each repeat writes `width` bytes of it */
    /* The sources' lanes. NULL in a lane-wise effect whose operands are contiguous, and either
     * coincide with dst or lie apart from it; and in one that has no repeats. */
    const aiv_repeats *repeats;

    /* Its time: on V, `cost` for `work` repeats; on MTE2 and MTE3, `work` bytes; on S, `work`
     * accesses. An effect with no work takes none. */
    const aiv_vector_cost *cost;
    int64_t work;
    aiv_site_tally *site; /* that the time counts for, or NULL */

    union {
        struct {
            const aiv_repeats *written; /* with a lane for each result */
            int64_t lanes;              /* to a result */
        } groups;
        struct {
            const aiv_bursts *bursts;
            const aiv_padding *padding; /* or NULL */
        } copy;
        struct {
            aiv_move_fn *move;
            const void *context;
            /* For one that packs: the bytes that a repeat writes. Else NULL. */
            int64_t (*packed_bytes)(const void *context, int64_t repeat);
        } permute;
        const struct aiv_mmad_params *matrix;
    };
} aiv_effect;

/* Member by member, since gcc clears a struct of this size with a slow string instruction. */
AIV_ALWAYS_INLINE void aiv_effect_init(aiv_effect *effect, aiv_flow flow, aiv_pipe pipe,
                                       const aiv_operand *dst, const aiv_operand *src,
                                       int32_t sources) {
    effect->flow = flow;
    effect->pipe = pipe;
    effect->traits = 0;
    effect->sources = sources;
    effect->results = dst != NULL ? 1 : 0;
    effect->src = src;
    effect->dst = dst;
    effect->choices = effect->tmp = NULL;
    effect->repeats = NULL;
    effect->cost = NULL;
    effect->work = 0;
    effect->site = NULL;
}

/* Flags take the first tokens, and each mutex has one for each pipe. */
enum {
    AIV_EVENT_COUNT = 16,
    AIV_EVENT_IDS = 8,
    AIV_MAX_MUTEXES = 32,
    AIV_FIRST_MUTEX_TOKEN = AIV_EVENT_COUNT * AIV_EVENT_IDS,
    AIV_TOKEN_COUNT = AIV_FIRST_MUTEX_TOKEN + AIV_MAX_MUTEXES * AIV_PIPE_COUNT
};

typedef enum aiv_sync_kind {
    AIV_SIGNAL,  /* `token` stands for all that was issued to `source` */
    AIV_WAIT,    /* `target` waits for that */
    AIV_ORDER,   /* both at once, inside an instruction */
    AIV_BARRIER, /* the same, as an instruction of its own */
    AIV_RESUMED  /* after SyncAll */
} aiv_sync_kind;

typedef struct aiv_sync {
    aiv_sync_kind kind;
    aiv_pipe source, target;
    int32_t token;
} aiv_sync;

struct aiv_buffer;

/* The first three are required. */
typedef struct aiv_observer {
    void (*start)(aiv_core *core);
    void (*effect)(aiv_core *core, const aiv_effect *effect);
    void (*sync)(aiv_core *core, aiv_sync sync);
    /* `fresh` are the bytes of UB that no buffer has had before. */
    void (*buffer_made)(aiv_core *core, const struct aiv_buffer *buffer, aiv_span fresh);
    /* The scalar cache gives up the line at `offset`, or all its lines if `gm` is NULL. */
    void (*cache_flushed)(aiv_core *core, const aiv_gm *gm, int64_t offset);
    void (*returned)(aiv_core *core);
    /* Whether it knows of no undefined bit in these bytes of an operand's memory. */
    bool (*is_defined)(aiv_core *core, const aiv_operand *operand, aiv_span bytes);
} aiv_observer;

#endif
