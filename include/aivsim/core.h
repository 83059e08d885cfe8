/* What a kernel holds: its core, views of GM and UB, buffers, queues and flags.
 *
 * Each call is a macro that passes its source position to an addressable function of the same name
 * plus `_fn`. A fault ends the core there and then, so no call returns an error. Counts and
 * strides are int64_t, wider than the device's, so that a value out of range is reported. */
#ifndef AIVSIM_CORE_H
#define AIVSIM_CORE_H

#include "aivsim/types.h"

/* A source position: the string literal "file:line", or what aiv_here gave. */
typedef const char *aiv_where;

#define AIV_QUOTE(text) #text
#define AIV_QUOTE_VALUE(macro) AIV_QUOTE(macro)
#define AIV_HERE __FILE__ ":" AIV_QUOTE_VALUE(__LINE__)

typedef struct aiv_core aiv_core;

/* Private: make and change views only through the functions of this library. */
typedef struct aiv_view {
    int64_t offset;
    uint64_t handle;
} aiv_view;

/* LocalTensor: a typed position in one UB buffer. */
typedef struct aiv_local {
    aiv_view view;
} aiv_local;

/* GlobalTensor: a typed position in one GM buffer. */
typedef struct aiv_global {
    aiv_view view;
} aiv_global;

static inline aiv_dtype aiv_view_dtype(aiv_view view) {
    return (aiv_dtype)(view.handle & 0x1FU);
}

static inline aiv_view aiv_view_at(aiv_view view, int64_t index) {
    const aiv_dtype dtype = aiv_view_dtype(view);
    const uint64_t bytes = aiv_dtype_bits(dtype) == 4
                               ? (uint64_t)(index / 2)
                               : (uint64_t)index * (uint64_t)aiv_dtype_bytes(dtype);
    /* An index whose bytes would wrap around must not land inside the buffer again. */
    const bool is_wild = ((uint64_t)index + (UINT64_C(1) << 59)) >> 60 != 0;
    view.offset = is_wild ? INT64_MIN : (int64_t)((uint64_t)view.offset + bytes);
    return view;
}

static inline aiv_view aiv_view_as(aiv_view view, aiv_dtype dtype) {
    const uint64_t code = (uint64_t)dtype;
    view.handle = (view.handle & ~(uint64_t)0x1FU) | (code & 0x1FU);
    return view;
}

/* The element type of a local or global tensor. */
#define aiv_dtype_of(tensor) aiv_view_dtype((tensor).view)

/* tensor[index] */
static inline aiv_local aiv_local_at(aiv_local tensor, int64_t index) {
    tensor.view = aiv_view_at(tensor.view, index);
    return tensor;
}

static inline aiv_global aiv_global_at(aiv_global tensor, int64_t index) {
    tensor.view = aiv_view_at(tensor.view, index);
    return tensor;
}

/* ReinterpretCast */
static inline aiv_local aiv_local_as(aiv_local tensor, aiv_dtype dtype) {
    tensor.view = aiv_view_as(tensor.view, dtype);
    return tensor;
}

static inline aiv_global aiv_global_as(aiv_global tensor, aiv_dtype dtype) {
    tensor.view = aiv_view_as(tensor.view, dtype);
    return tensor;
}

/* A kernel's arguments. An operator's tensors come in the order of its descriptor. */
typedef struct aiv_args {
    const aiv_global *inputs;
    const aiv_global *outputs;
    aiv_global workspace; /* GetUserWorkspace, as uint8 */
    const void *tiling;   /* the plan */
} aiv_args;

typedef void aiv_kernel(aiv_core *core, const aiv_args *args);

AIV_API int64_t aiv_get_block_idx(const aiv_core *core);
AIV_API int64_t aiv_get_block_num(const aiv_core *core);
AIV_API aiv_arch aiv_get_arch(const aiv_core *core);

/* ---- Buffers and queues (TPipe, TBuf, TQue). Names must outlive the launch. ---- */

typedef enum aiv_position {
    AIV_VECIN,       /* MTE2 fills, V reads */
    AIV_VECOUT,      /* V fills, MTE3 reads */
    AIV_VECIN_VECOUT /* TQueBind: MTE2 fills, MTE3 reads */
} aiv_position;

typedef struct aiv_queue {
    uint64_t handle;
} aiv_queue;

/* InitBuffer(TBuf) and Get in one. */
AIV_API aiv_local aiv_init_buffer_fn(aiv_core *core, aiv_where where, const char *name,
                                     aiv_dtype dtype, int64_t bytes);
/* InitBuffer(TQue<position, depth>, num, bytes) */
AIV_API aiv_queue aiv_init_queue_fn(aiv_core *core, aiv_where where, const char *name,
                                    aiv_position position, int64_t depth, int64_t num,
                                    int64_t bytes);
AIV_API aiv_local aiv_alloc_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue,
                                      aiv_dtype dtype);
AIV_API void aiv_enque_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor);
AIV_API aiv_local aiv_deque_fn(aiv_core *core, aiv_where where, aiv_queue queue);
AIV_API void aiv_free_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor);
/* TPipe::Reset: gives all of UB back, and restores the mask. It is no full barrier. */
AIV_API void aiv_pipe_reset_fn(aiv_core *core, aiv_where where);

#define aiv_init_buffer(core, ...) aiv_init_buffer_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_init_queue(core, ...) aiv_init_queue_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_alloc_tensor(core, ...) aiv_alloc_tensor_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_enque(core, ...) aiv_enque_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_deque(core, ...) aiv_deque_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_free_tensor(core, ...) aiv_free_tensor_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pipe_reset(core) aiv_pipe_reset_fn(core, AIV_HERE)

/* ---- Synchronisation ---- */

typedef enum aiv_pipe {
    AIV_PIPE_S,
    AIV_PIPE_V,
    AIV_PIPE_MTE2,
    AIV_PIPE_MTE3,
    AIV_PIPE_ALL
} aiv_pipe;

/* HardEvent: 4 * source pipe + target pipe. */
typedef enum aiv_event {
    AIV_S_V = 1,
    AIV_S_MTE2 = 2,
    AIV_S_MTE3 = 3,
    AIV_V_S = 4,
    AIV_V_V = 5, /* setting it is a barrier on V, and waiting for it does nothing */
    AIV_V_MTE2 = 6,
    AIV_V_MTE3 = 7,
    AIV_MTE2_S = 8,
    AIV_MTE2_V = 9,
    AIV_MTE2_MTE3 = 11,
    AIV_MTE3_S = 12,
    AIV_MTE3_V = 13,
    AIV_MTE3_MTE2 = 14
} aiv_event;

AIV_API void aiv_set_flag_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id);
AIV_API void aiv_wait_flag_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id);
/* The lowest free id, not reserved: two fetches give the same one. */
AIV_API int64_t aiv_fetch_event_id_fn(aiv_core *core, aiv_where where, aiv_event event);
AIV_API int64_t aiv_alloc_event_id_fn(aiv_core *core, aiv_where where, aiv_event event);
AIV_API void aiv_release_event_id_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id);
/* The usual FetchEventID, SetFlag, WaitFlag in one call. */
AIV_API void aiv_set_wait_flag_fn(aiv_core *core, aiv_where where, aiv_event event);
AIV_API void aiv_pipe_barrier_fn(aiv_core *core, aiv_where where, aiv_pipe pipe);
AIV_API void aiv_sync_all_fn(aiv_core *core, aiv_where where);

#define aiv_set_flag(core, ...) aiv_set_flag_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_wait_flag(core, ...) aiv_wait_flag_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_fetch_event_id(core, ...) aiv_fetch_event_id_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_alloc_event_id(core, ...) aiv_alloc_event_id_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_release_event_id(core, ...) aiv_release_event_id_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_wait_flag(core, ...) aiv_set_wait_flag_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pipe_barrier(core, ...) aiv_pipe_barrier_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sync_all(core) aiv_sync_all_fn(core, AIV_HERE)

/* ---- The scalar unit. `tensor` is an aiv_local or an aiv_global. ---- */

/* GetValue and SetValue: the plain pair for floating tensors, the _int pair for integer ones. */
AIV_API float aiv_get_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index);
AIV_API int64_t aiv_get_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor,
                                     int64_t index);
AIV_API void aiv_set_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                              float value);
AIV_API void aiv_set_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                                  int64_t value);
/* Correctly rounded. */
AIV_API float aiv_scalar_sqrt_fn(aiv_core *core, aiv_where where, float value);

/* DataSyncBarrier for UB: what the scalar unit has read or written comes before all later calls. */
AIV_API void aiv_data_sync_barrier_fn(aiv_core *core, aiv_where where);
/* GetSystemCycle. It rises by one with each call that the core makes, so it measures no time. */
AIV_API int64_t aiv_get_system_cycle_fn(aiv_core *core, aiv_where where);

typedef enum aiv_cache_line { AIV_SINGLE_CACHE_LINE, AIV_ENTIRE_DATA_CACHE } aiv_cache_line;

AIV_API void aiv_data_cache_clean_and_invalid_fn(aiv_core *core, aiv_where where, aiv_global tensor,
                                                 aiv_cache_line extent);

#define aiv_get_value(core, tensor, index) aiv_get_value_fn(core, AIV_HERE, (tensor).view, index)
#define aiv_get_value_int(core, tensor, index) \
    aiv_get_value_int_fn(core, AIV_HERE, (tensor).view, index)
#define aiv_set_value(core, tensor, ...) \
    aiv_set_value_fn(core, AIV_HERE, (tensor).view, __VA_ARGS__)
#define aiv_set_value_int(core, tensor, ...) \
    aiv_set_value_int_fn(core, AIV_HERE, (tensor).view, __VA_ARGS__)
#define aiv_scalar_sqrt(core, value) aiv_scalar_sqrt_fn(core, AIV_HERE, value)
#define aiv_data_sync_barrier(core) aiv_data_sync_barrier_fn(core, AIV_HERE)
#define aiv_get_system_cycle(core) aiv_get_system_cycle_fn(core, AIV_HERE)
#define aiv_data_cache_clean_and_invalid(core, ...) \
    aiv_data_cache_clean_and_invalid_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- Debugging. No call here is an access, so none hides or causes a race. ---- */

AIV_API void aiv_printf_fn(aiv_core *core, aiv_where where, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);
/* Prints `count` elements; with the checker on, undefined ones show as `?`. */
AIV_API void aiv_dump_tensor_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t count);

/* A failed assert, or Trap: a finding of the kind `assert`, which ends the core. */
AIV_API void aiv_trap_fn(aiv_core *core, aiv_where where, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4) __attribute__((noreturn));
/* Refuses the run with AIV_INVALID: the kernel has made a call that aivsim does not have. */
AIV_API void aiv_refuse_call_fn(aiv_core *core, aiv_where where, const char *name)
    __attribute__((noreturn));

#define aiv_trap(core, ...) aiv_trap_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_printf(core, ...) aiv_printf_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_dump_tensor(core, tensor, count) \
    aiv_dump_tensor_fn(core, AIV_HERE, (tensor).view, count)

#endif
