/* Runs the user's tiling, shows its data as fields, and applies the caller's settings. */
#include "kernels/ascendc/state.h"
#include "kernels/call/lists.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>
#include <string.h>

/* A field's place in the tiling data. */
typedef struct place {
    size_t offset, size;
    bool is_signed;
} place;

typedef struct field_table {
    op_call *call;
    place *places;       /* beside call->fields, whose first is the key and has none */
    const char *unknown; /* why the data has no fields, or NULL */
} field_table;

static size_t count_fields(const host_struct *layout) {
    size_t count = 0;
    for (size_t i = 0; layout != NULL && i < layout->field_count; i++) {
        count += layout->fields[i].nested != NULL ? count_fields(layout->fields[i].nested) : 1;
    }
    return count;
}

static long double load(const unsigned char *at, op_field_kind kind, place where) {
    uint64_t bits = 0;
    memcpy(&bits, at, where.size);
    if (kind != OP_FIELD_INTEGER) {
        return aiv_decode(kind == OP_FIELD_FLOAT ? AIV_FLOAT32 : AIV_FLOAT64, bits);
    }
    const bool is_negative = where.is_signed && bits >> (8 * where.size - 1) != 0;
    return (long double)bits - (is_negative ? ldexpl(1, 8 * (int)where.size) : 0);
}

static void add_field(field_table *table, const char *name, const host_field *field, size_t base) {
    static const char *const taken[] = {"key",    "variant",         "cores", "ub_bytes",
                                        "ub_map", "workspace_bytes", NULL};
    op_call *call = table->call;
    const ascendc_state *state = call->state;
    const place where = {base + field->offset, field->element_size,
                         field->type[0] != 'u' && strcmp(field->type, "size_t") != 0};
    const size_t count = field->count > 0 ? field->count : 1;
    if (where.size > sizeof(uint64_t) || where.offset + count * where.size > state->data_size) {
        return;
    }
    op_field *added = &call->fields[call->field_count];
    table->places[call->field_count++] = where;
    *added = (op_field){
        .name = op_printf(call->pool, "%s%s",
                          aiv_names_find(AIV_NAMES(taken), name) >= 0 ? "data." : "", name),
        .kind = strcmp(field->type, "double") == 0 ? OP_FIELD_DOUBLE : OP_FIELD_INTEGER,
        .is_array = field->count > 0,
        .count = count,
        .values = OP_NEW(call->pool, long double, count)};
    added->kind = strcmp(field->type, "float") == 0 ? OP_FIELD_FLOAT : added->kind;
    for (size_t i = 0; i < count; i++) {
        added->values[i] = load(state->data + where.offset + i * where.size, added->kind, where);
    }
}

static void add_fields(field_table *table, const char *prefix, const host_struct *layout,
                       size_t base) {
    for (size_t i = 0; layout != NULL && i < layout->field_count; i++) {
        const host_field *field = &layout->fields[i];
        const char *name =
            op_printf(table->call->pool, "%s%s%s", prefix, field->name, field->nested ? "." : "");
        if (field->nested != NULL) {
            add_fields(table, name, field->nested, base + field->offset);
        } else {
            add_field(table, name, field, base);
        }
    }
}

static field_table describe_fields(op_call *call, const host_tiling *tiling) {
    const ascendc_folder *folder = ascendc_folder_of(call);
    field_table table = {.call = call};
    const host_struct *layout = folder->bridge->struct_for_key(call->op->name, tiling->key);
    if (layout == NULL || layout->size != tiling->data_size) {
        layout = folder->find_struct(folder->builder, call, tiling);
        table.unknown = layout == NULL ? call->message : NULL;
    }
    const size_t most = count_fields(layout) + 1;
    table.places = OP_NEW(call->pool, place, most);
    call->fields = OP_NEW(call->pool, op_field, most);
    call->fields[0] = (op_field){.name = "key", .count = 1};
    call->fields[0].values = OP_NEW(call->pool, long double, 1);
    call->fields[0].values[0] = (long double)tiling->key;
    table.places[0] = (place){.size = sizeof tiling->key};
    call->field_count = 1;
    add_fields(&table, "", layout, 0);
    return table;
}

static aiv_status check_whole(op_call *call, const op_setting *setting, long double least,
                              long double end) {
    const long double value = setting->value;
    return value >= least && value < end && value == floorl(value)
               ? AIV_OK
               : op_refuse(call, "the plan field %s takes a whole number from %.0Lf to %.0Lf",
                           setting->field, least, end - 1);
}

static aiv_status refuse_unknown(const field_table *table, const char *name) {
    op_call *call = table->call;
    const char **names = OP_NEW(call->pool, const char *, call->field_count + 1);
    for (size_t i = 0; i < call->field_count; i++) {
        const op_field *field = &call->fields[i];
        names[i] = op_printf(call->pool, "%s%s", field->name, field->is_array ? "[0]" : "");
    }
    return op_refuse(call, "the tiling data of %s has no field '%s'; %s", call->op->name, name,
                     table->unknown != NULL ? table->unknown
                                            : aiv_names_advice(AIV_NAMES(names), name).text);
}

static aiv_status set_field(const field_table *table, const op_setting *setting) {
    op_call *call = table->call;
    ascendc_state *state = call->state;
    const op_field *field = NULL;
    long double *value = op_field_find(call, setting->field, &field);
    if (value == NULL) {
        return refuse_unknown(table, setting->field);
    }
    const place where = table->places[field - call->fields];
    uint64_t bits = 0;
    if (field->kind != OP_FIELD_INTEGER) {
        bits = aiv_encode(field->kind == OP_FIELD_FLOAT ? AIV_FLOAT32 : AIV_FLOAT64,
                          (double)setting->value, AIV_CAST_RINT);
    } else {
        const long double half = ldexpl(1, 8 * (int)where.size - 1);
        const long double least = where.is_signed ? -half : 0;
        if (check_whole(call, setting, least, least + 2 * half) != AIV_OK) {
            return AIV_INVALID;
        }
        bits = (uint64_t)(__int128)setting->value;
    }
    const size_t offset = where.offset + (size_t)(value - field->values) * where.size;
    unsigned char *at = field == call->fields ? (unsigned char *)&state->key : state->data + offset;
    memcpy(at, &bits, where.size);
    *value = load(at, field->kind, where);
    return AIV_OK;
}

static aiv_status apply(const field_table *table, const op_setting *setting) {
    aiv_plan *plan = table->call->plan;
    const bool is_cores = strcmp(setting->field, "cores") == 0;
    if (!is_cores && strcmp(setting->field, "workspace_bytes") != 0) {
        return set_field(table, setting);
    }
    const aiv_status status = check_whole(table->call, setting, is_cores, 0x1p62L);
    if (status == AIV_OK) {
        *(is_cores ? &plan->cores : &plan->workspace_bytes) = (int64_t)setting->value;
    }
    return status;
}

aiv_status ascendc_tile(op_call *call) {
    if (call->limits.variant != NULL) {
        return op_refuse(call, "the tiling of an Ascend C operator picks its own variant; to force "
                               "a tiling key, use `tiling: {set: {key: N}}`");
    }
    const host_call request = ascendc_host_call(call);
    const host_tiling *tiling = ascendc_folder_of(call)->bridge->tile(&request);
    if (tiling->outcome.status != HOST_OK) {
        return ascendc_refuse_with_log(call, &tiling->outcome);
    }
    const uint64_t workspace = tiling->workspace_count > 0 ? tiling->workspaces[0] : 0;
    if (workspace > INT64_MAX / 2) {
        return op_refuse(call, "the tiling asks for a workspace of %ju bytes",
                         (uintmax_t)workspace);
    }
    ascendc_state *state = call->state;
    state->key = tiling->key;
    state->data_size = tiling->data_size;
    state->data = OP_NEW(call->pool, unsigned char, tiling->data_size + 1);
    if (tiling->data_size > 0) {
        memcpy(state->data, tiling->data, tiling->data_size);
    }
    call->plan = OP_NEW(call->pool, aiv_plan, 1);
    call->plan->cores = tiling->block_dim;
    call->plan->workspace_bytes = (int64_t)workspace;
    const field_table table = describe_fields(call, tiling);
    aiv_status status = AIV_OK;
    for (size_t i = 0; status == AIV_OK && i < call->setting_count; i++) {
        status = apply(&table, &call->settings[i]);
    }
    call->plan->variant = op_printf(call->pool, "key %ju", (uintmax_t)state->key);
    return status;
}
