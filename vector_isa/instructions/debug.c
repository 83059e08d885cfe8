/* printf and tensor dumps, which go to the host's callback; and the calls that end a kernel. */
#include "vector_isa/core/access.h"

#include <stdio.h>
#include <stdlib.h>

static void deliver(aiv_core *core, char *text) {
    aiv_need_memory(core, text != NULL);
    aiv_sim *sim = core->sim;
    (void)pthread_mutex_lock(&sim->lock);
    sim->options.print(sim->options.print_context, core->block->index, text);
    (void)pthread_mutex_unlock(&sim->lock);
    free(text);
}

void aiv_printf_fn(aiv_core *core, aiv_where where, const char *format, ...) {
    core->where = where;
    if (core->sim->options.print == NULL) {
        return;
    }
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    deliver(core, length < 0 ? NULL : text);
}

void aiv_trap_fn(aiv_core *core, aiv_where where, const char *format, ...) {
    aiv_begin(core, "Trap", where);
    char text[AIV_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    aiv_fault(core, (aiv_note){.kind = AIV_ASSERT}, "%s", text);
}

void aiv_refuse_call_fn(aiv_core *core, aiv_where where, const char *name) {
    aiv_core_refuse(core, "%s: aivsim does not support %s", aiv_where_text(where), name);
}

static void print_element(FILE *stream, aiv_dtype dtype, const void *data, int64_t index) {
    if (aiv_dtype_is_float(dtype)) {
        (void)fprintf(stream, "%.9g", aiv_load(dtype, data, index));
    } else {
        (void)fprintf(stream, dtype == AIV_UINT64 ? "%" PRIu64 : "%" PRId64,
                      aiv_load_int(dtype, data, index));
    }
}

void aiv_dump_tensor_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t count) {
    core->instruction = "DumpTensor";
    core->where = where;
    const aiv_dtype dtype = aiv_need_dtype(core, tensor, AIV_ANY);
    aiv_need_range(core, "count", count, 0, INT32_MAX);
    const int64_t width = aiv_width_of(tensor);
    aiv_operand from;
    aiv_operand_dense(&from, tensor, aiv_array_bytes(dtype, count));
    aiv_place_operand(core, "the tensor", &from, AIV_READ, width);
    if (core->sim->options.print == NULL) {
        return;
    }
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    aiv_need_memory(core, stream != NULL);
    (void)fprintf(stream, "%s: %s, %" PRId64 " x %s:", aiv_where_brief(where),
                  from.gm != NULL ? from.gm->name : aiv_buffer_name(aiv_buffer_of(core, tensor)),
                  count, aiv_dtype_name(dtype));
    for (int64_t i = 0; i < count; i++) {
        const int64_t at = from.address + i * aiv_dtype_bits(dtype) / 8;
        (void)fputs(i % 8 == 0 && count > 8 ? "\n  " : " ", stream);
        if (aiv_is_defined(core, &from, (aiv_span){at, at + width})) {
            print_element(stream, dtype, aiv_memory_of(core, &from), i);
        } else {
            (void)fputc('?', stream);
        }
    }
    (void)fputc('\n', stream);
    deliver(core, fclose(stream) == 0 ? text : NULL);
}
