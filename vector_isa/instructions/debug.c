/* printf and tensor dumps, which go to the host's callback. */
#include "vector_isa/check/gm_shadow.h"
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

typedef struct dump {
    const char *name;
    const uint8_t *memory;
    int64_t start;
    const aiv_gm *gm; /* NULL in UB */
} dump;

static dump locate(aiv_core *core, aiv_view tensor, int64_t count) {
    const int64_t width = aiv_width_of(tensor);
    if (aiv_space_of(tensor) == AIV_GM) {
        const aiv_gm *gm = aiv_locate_gm(core, "the tensor", tensor, count * width, width);
        return (dump){gm->name, gm->data, tensor.offset, gm};
    }
    const int64_t address = aiv_locate(core, "the tensor", tensor, count * width, width);
    return (dump){aiv_buffer_of(core, tensor)->name, core->ub, address, NULL};
}

static bool is_undefined(const aiv_core *core, const dump *from, aiv_span element) {
    return core->checking &&
           (from->gm != NULL ? aiv_gm_find_undefined(from->gm, element)
                             : aiv_shadow_find(&core->shadow, element)) < element.end;
}

void aiv_dump_tensor_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t count) {
    core->instruction = "DumpTensor";
    core->where = where;
    const aiv_dtype dtype = aiv_need_dtype(core, tensor, (aiv_dtypes){AIV_ANY, AIV_ANY});
    aiv_need_range(core, "count", count, 0, INT32_MAX);
    const dump from = locate(core, tensor, count);
    if (core->sim->options.print == NULL) {
        return;
    }
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    aiv_need_memory(core, stream != NULL);
    (void)fprintf(stream, "%s: %s, %" PRId64 " x %s:", aiv_where_brief(where), from.name, count,
                  aiv_dtype_name(dtype));
    const int64_t width = aiv_width_of(tensor);
    for (int64_t i = 0; i < count; i++) {
        const aiv_span element = {from.start + i * width, from.start + (i + 1) * width};
        (void)fputs(i % 8 == 0 && count > 8 ? "\n  " : " ", stream);
        if (is_undefined(core, &from, element)) {
            (void)fputc('?', stream);
        } else {
            (void)fprintf(stream, aiv_dtype_is_float(dtype) ? "%.9g" : "%.0f",
                          aiv_load(dtype, from.memory + element.begin, 0));
        }
    }
    (void)fputc('\n', stream);
    deliver(core, fclose(stream) == 0 ? text : NULL);
}
