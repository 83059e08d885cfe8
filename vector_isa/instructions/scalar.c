/* The scalar unit. */
#include "aivsim/address.h"
#include "aivsim/atomic.h"
#include "aivsim/bits.h"
#include "vector_isa/core/access.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/core/pointers.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>
#include <string.h>

enum { FLOATS = AIV_REALS | AIV_BF16, INTEGERS = AIV_INTS | 1 << AIV_BOOL, CACHE_LINE = 64 };

/* The bytes in memory, once the access has been declared. */
AIV_ALWAYS_INLINE uint8_t *access_bytes(aiv_core *core, const char *name, aiv_view view,
                                        aiv_direction direction, int64_t bytes, int64_t align) {
    aiv_operand element;
    aiv_operand_dense(&element, view, bytes);
    aiv_place_operand(core, name, &element, direction, align);
    const bool reads = direction == AIV_READ;
    if (AIV_UNLIKELY(core->simt.is_running)) {
        if (core->simt.observer != NULL) {
            core->simt.observer->access(core, aiv_memory_of(core, &element), bytes,
                                        reads ? AIV_LOADS : AIV_STORES, core->where, NULL);
        }
        return aiv_memory_of(core, &element);
    }
    aiv_effect effect;
    aiv_effect_init(&effect, reads ? AIV_FLOW_TAKES : AIV_FLOW_NONE, AIV_PIPE_S,
                    reads ? NULL : &element, &element, reads ? 1 : 0);
    effect.work = units_of(bytes, 8);
    aiv_declare(core, &effect);
    return aiv_memory_of(core, &element);
}

AIV_ALWAYS_INLINE uint8_t *access_element(aiv_core *core, aiv_where where, aiv_view tensor,
                                          int64_t index, aiv_direction direction,
                                          aiv_dtype_set dtypes) {
    aiv_begin(core, direction == AIV_READ ? "GetValue" : "SetValue", where);
    if (AIV_UNLIKELY((dtypes >> aiv_view_dtype(tensor) & 1) == 0)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "use the _int form for integer tensors, and the plain one for "
                                    "floating tensors"},
                  "%s: this form does not take the tensor's type", core->instruction);
    }
    aiv_need_range(core, "the index", index, -(INT64_C(1) << 59), INT64_C(1) << 59);
    const int64_t width = aiv_width_of(tensor);
    tensor.offset = (int64_t)((uint64_t)tensor.offset + (uint64_t)(index * width));
    return access_bytes(core, "the element", tensor, direction, width, width);
}

float aiv_get_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index) {
    const uint8_t *element = access_element(core, where, tensor, index, AIV_READ, FLOATS);
    return aiv_view_dtype(tensor) == AIV_FLOAT32
               ? aiv_float_from_bits((uint32_t)aiv_read_bits(element, 0, 4))
               : (float)aiv_load(aiv_view_dtype(tensor), element, 0);
}

int64_t aiv_get_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index) {
    const uint8_t *element = access_element(core, where, tensor, index, AIV_READ, INTEGERS);
    return aiv_view_dtype(tensor) == AIV_INT32 ? (int32_t)aiv_read_bits(element, 0, 4)
                                               : aiv_load_int(aiv_view_dtype(tensor), element, 0);
}

uint64_t aiv_get_value_bits_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index) {
    return aiv_read_bits(access_element(core, where, tensor, index, AIV_READ, UINT32_MAX), 0,
                         aiv_width_of(tensor));
}

void aiv_set_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                      float value) {
    uint8_t *element = access_element(core, where, tensor, index, AIV_WRITE, FLOATS);
    aiv_write_bits(element, 0, aiv_width_of(tensor),
                   aiv_scalar_bits(core, aiv_view_dtype(tensor), value));
}

void aiv_set_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                          int64_t value) {
    uint8_t *element = access_element(core, where, tensor, index, AIV_WRITE, INTEGERS);
    const int64_t width = aiv_width_of(tensor);
    aiv_write_bits(element, 0, width,
                   width == 8 ? (uint64_t)value
                              : aiv_scalar_bits(core, aiv_view_dtype(tensor), (double)value));
}

void aiv_set_value_bits_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                           uint64_t bits) {
    aiv_write_bits(access_element(core, where, tensor, index, AIV_WRITE, UINT32_MAX), 0,
                   aiv_width_of(tensor), bits);
}

static uint8_t *access_uncached(aiv_core *core, aiv_view view, aiv_direction direction) {
    const bool reads = direction == AIV_READ;
    const int64_t width = aiv_dtype_bytes(aiv_need_dtype(core, view, AIV_INTS));
    aiv_operand element;
    aiv_operand_dense(&element, view, width);
    aiv_place_in_gm(core, "the address", &element, direction, width);
    aiv_effect effect;
    aiv_effect_init(&effect, reads ? AIV_FLOW_TAKES : AIV_FLOW_NONE, AIV_PIPE_S,
                    reads ? NULL : &element, &element, reads ? 1 : 0);
    effect.traits = AIV_UNCACHED;
    effect.work = 1;
    aiv_declare(core, &effect);
    return aiv_memory_of(core, &element);
}

uint64_t aiv_read_uncached_fn(aiv_core *core, aiv_where where, aiv_global tensor) {
    aiv_begin(core, "ReadGmByPassDCache", where);
    return aiv_read_bits(access_uncached(core, tensor.view, AIV_READ), 0,
                         aiv_width_of(tensor.view));
}

void aiv_write_uncached_fn(aiv_core *core, aiv_where where, aiv_global tensor, uint64_t bits) {
    aiv_begin(core, "WriteGmByPassDCache", where);
    aiv_write_bits(access_uncached(core, tensor.view, AIV_WRITE), 0, aiv_width_of(tensor.view),
                   bits);
}

/* In pieces that each lie in one line of the scalar cache. */
__attribute__((noinline)) static void
access_raw(aiv_core *core, const void *frame, const void *address, int64_t bytes, bool is_write) {
    aiv_begin(core, is_write ? "A store through a pointer" : "A load through a pointer",
              aiv_place_above(core, frame));
    aiv_view view = aiv_view_of_pointer(core, address);
    for (int64_t piece; bytes > 0; bytes -= piece, view.offset += piece) {
        piece = min64(bytes, CACHE_LINE - (view.offset & (CACHE_LINE - 1)));
        (void)access_bytes(core, "it", view, is_write ? AIV_WRITE : AIV_READ, piece, 1);
    }
}

static void note_host_access(aiv_host_watch *watch, const void *address) {
    for (int32_t i = 0; watch != NULL && i < watch->count; i++) {
        if (watch->addresses[i] == address) {
            watch->is_used[i] = true;
        }
    }
}

void aiv_raw_access(const void *address, size_t bytes, bool is_write) {
    aiv_core *core = aiv_running_core;
    if (core == NULL || bytes == 0) {
        return;
    }
    if (aiv_slot_at(&core->sim->window, address) == NULL && !aiv_is_near_ub(core, address)) {
        note_host_access(core->sim->host_watch, address);
        return;
    }
    const aiv_stack_frame *own = __builtin_frame_address(0);
    if (!core->simt.is_running) {
        access_raw(core, own, address, (int64_t)(bytes & INT64_MAX), is_write);
        __asm__ volatile(""); /* no tail call, which would end this frame before it is read */
    } else if (core->simt.observer != NULL) {
        /* The caller is a hook, which the thread has called. */
        core->simt.observer->access(core, address, (int64_t)(bytes & INT64_MAX >> 1),
                                    is_write ? AIV_STORES : AIV_LOADS, own->caller->return_address,
                                    own->caller->caller);
    }
}

static void take_scalar_time(aiv_core *core) {
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_S, NULL, NULL, 0);
    effect.work = 1;
    aiv_declare(core, &effect);
}

float aiv_scalar_sqrt_fn(aiv_core *core, aiv_where where, float value) {
    aiv_begin(core, "sqrt", where);
    take_scalar_time(core);
    return value >= 0 ? sqrtf(value) : NAN;
}

void aiv_data_sync_barrier_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "DataSyncBarrier", where);
    take_scalar_time(core);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_MTE2);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_MTE3);
}

int64_t aiv_get_system_cycle_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "GetSystemCycle", where);
    take_scalar_time(core);
    return core->serial - core->registers.first_serial;
}

void aiv_data_cache_clean_and_invalid_fn(aiv_core *core, aiv_where where, aiv_global tensor,
                                         aiv_cache_line extent) {
    aiv_begin(core, "DataCacheCleanAndInvalid", where);
    aiv_need_range(core, "the extent", extent, AIV_SINGLE_CACHE_LINE, AIV_ENTIRE_DATA_CACHE);
    take_scalar_time(core);
    const aiv_gm *gm = extent == AIV_ENTIRE_DATA_CACHE
                           ? NULL
                           : aiv_locate_gm(core, "the tensor", tensor.view, 0, 1);
    for (int32_t i = 0; i < core->observer_count; i++) {
        if (core->observers[i].cache_flushed != NULL) {
            core->observers[i].cache_flushed(core, gm, tensor.view.offset);
        }
    }
}
