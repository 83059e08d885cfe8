/* A struct crosses as its bytes, and what its pointers lead to follows it. One walk over those
 * pointers serves for both writing and reading. */
#include "host/result/transfer.h"

#include "host/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct transfer {
    FILE *stream; /* NULL when reading */
    const char *at, *end;
    aiv_arena *arena;
    bool is_broken;
} transfer;

/* When reading, the pointer is the other process's, and tells only whether there is a text. */
static void move_text(transfer *t, const char **text) {
    if (*text == NULL) {
        return;
    }
    if (t->stream != NULL) {
        (void)fwrite(*text, 1, strlen(*text) + 1, t->stream);
        return;
    }
    const char *last = memchr(t->at, '\0', (size_t)(t->end - t->at));
    t->is_broken = t->is_broken || last == NULL;
    *text = last != NULL ? aiv_as_utf8(t->arena, t->at) : "";
    t->at = last != NULL ? last + 1 : t->end;
}

static void *move_items(transfer *t, void *items, size_t *count, size_t *capacity, size_t size) {
    if (t->stream != NULL) {
        if (*count > 0) {
            (void)fwrite(items, size, *count, t->stream);
        }
        return items;
    }
    if (*count > (size_t)(t->end - t->at) / size) {
        t->is_broken = true;
        *count = 0;
    }
    *capacity = *count;
    items = memcpy(aiv_arena_allocate(t->arena, *count, size), t->at, *count * size);
    t->at += *count * size;
    return items;
}

/* Moves a list, and is followed by a block that moves the pointers of each `item`. */
#define MOVE_EACH(t, type, item, list)                                                      \
    (list).items =                                                                          \
        move_items(t, (list).items, &(list).count, &(list).capacity, sizeof *(list).items); \
    AIV_EACH(type, item, list)

#define MOVE_TEXTS(t, ...) move_texts(t, (const char **const[]){__VA_ARGS__, NULL})

static void move_texts(transfer *t, const char **const *texts) {
    for (; *texts != NULL; texts++) {
        move_text(t, *texts);
    }
}

static void move_stack(transfer *t, result_stack *stack) {
    MOVE_EACH(t, aiv_frame, frame, *stack) {
        MOVE_TEXTS(t, &frame->at.file, &frame->function);
    }
}

static void move_explanation(transfer *t, result_explanation *explanation) {
    result_map *map = &explanation->map;
    MOVE_TEXTS(t, &explanation->writer.at.file);
    move_stack(t, &explanation->writer.stack);
    MOVE_EACH(t, const char *, pattern, explanation->patterns) {
        MOVE_TEXTS(t, pattern);
    }
    map->cells.items = move_items(t, map->cells.items, &map->cells.count, &map->cells.capacity, 1);
}

static void move_data(transfer *t, result_data *data) {
    data->bytes.items =
        move_items(t, data->bytes.items, &data->bytes.count, &data->bytes.capacity, 1);
}

#define MOVE_PLAIN(t, list) \
    (list).items =          \
        move_items(t, (list).items, &(list).count, &(list).capacity, sizeof *(list).items)

static void move_coverage(transfer *t, result_coverage *coverage) {
    MOVE_TEXTS(t, &coverage->key);
    MOVE_EACH(t, result_source, source, coverage->sources) {
        MOVE_TEXTS(t, &source->path);
        MOVE_PLAIN(t, source->lines);
        MOVE_PLAIN(t, source->statements);
        MOVE_PLAIN(t, source->calls);
    }
    MOVE_EACH(t, const char *, text, coverage->keys) {
        MOVE_TEXTS(t, text);
    }
    MOVE_EACH(t, const char *, label, coverage->labels) {
        MOVE_TEXTS(t, label);
    }
}

static void move_run(transfer *t, case_result *r) {
    MOVE_EACH(t, result_operand, operand, r->operands) {
        MOVE_TEXTS(t, &operand->name);
    }
    MOVE_EACH(t, result_output, output, r->outputs) {
        move_data(t, &output->values);
        move_data(t, &output->golden);
        MOVE_TEXTS(t, &output->name);
        move_explanation(t, &output->explanation);
    }
    MOVE_EACH(t, result_site, site, r->sites) {
        MOVE_TEXTS(t, &site->info.name, &site->info.at.file);
        move_stack(t, &site->stack);
    }
    MOVE_EACH(t, result_finding, finding, r->findings) {
        aiv_finding *info = &finding->info;
        MOVE_TEXTS(t, &info->kind, &info->at.file, &info->other.file, &info->buffer, &info->message,
                   &info->fix);
        move_stack(t, &finding->stack);
    }
    MOVE_EACH(t, result_event, event, r->trace.events) {
        MOVE_TEXTS(t, &event->instruction, &event->source);
    }
}

static void move_pointers(transfer *t, case_result *r) {
    MOVE_TEXTS(t, &r->name, &r->op, &r->file, &r->message, &r->kernel, &r->device, &r->failure,
               &r->expect_failure, &r->expect_error, &r->repeat, &r->repeat_end, &r->left_out,
               &r->folder, &r->tiling.variant, &r->missing, &r->stop.last_call,
               &r->contrast.output);
    MOVE_TEXTS(t, &r->signature);
    MOVE_EACH(t, const char *, warning, r->warnings) {
        MOVE_TEXTS(t, warning);
    }
    MOVE_EACH(t, result_field, field, r->tiling.fields) {
        MOVE_TEXTS(t, &field->name, &field->as_word);
    }
    MOVE_EACH(t, aiv_ub_slot, slot, r->tiling.ub_map) {
        MOVE_TEXTS(t, &slot->name);
    }
    MOVE_EACH(t, aiv_site_spec, site, r->survey.declared) {
        MOVE_TEXTS(t, &site->label);
    }
    MOVE_EACH(t, result_input, input, r->survey.inputs) {
        MOVE_TEXTS(t, &input->name);
    }
    move_run(t, r);
    move_coverage(t, &r->coverage);
}

void result_write(const case_result *result, FILE *stream) {
    case_result same = *result;
    (void)fwrite(result, sizeof *result, 1, stream);
    move_pointers(&(transfer){.stream = stream}, &same);
}

case_result *result_read(const char *bytes, size_t size) {
    if (size < sizeof(case_result)) {
        return NULL;
    }
    case_result *result = memcpy(result_create(), bytes, sizeof *result);
    result->arena = (aiv_arena){0};
    transfer t = {.at = bytes + sizeof *result, .end = bytes + size, .arena = &result->arena};
    move_pointers(&t, result);
    if (t.is_broken || t.at != t.end || (unsigned)result->status >= STATUS_COUNT) {
        result_free(result);
        return NULL;
    }
    return result;
}

case_result *result_with_own_texts(case_result *result) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&bytes, &size));
    result_write(result, stream);
    case_result *copy = fclose(stream) == 0 ? result_read(bytes, size) : NULL;
    free(bytes);
    result_free(result);
    return aiv_allocated(copy);
}
