#include "host/report/json/json.h"
#include "vector_isa/inspect.h"

#include <math.h>
#include <stdio.h>

/* Few readers of JSON keep an integer above INT64_MAX exact, so that is written as a text. */
static json_t *field_as_json(const result_field *field) {
    char digits[sizeof "18446744073709551615"];
    switch (field->kind) {
    case FIELD_SIGNED:
        return json_integer(field->as_signed);
    case FIELD_UNSIGNED:
        (void)snprintf(digits, sizeof digits, "%ju", (uintmax_t)field->as_unsigned);
        return field->as_unsigned <= INT64_MAX ? json_integer((json_int_t)field->as_unsigned)
                                               : json_string(digits);
    case FIELD_REAL:
        return aiv_json_real(field->as_real);
    default:
        return aiv_json_text(field->as_word);
    }
}

static void put_tiling(json_t *object, const result_tiling *tiling) {
    if (!tiling->present) {
        return;
    }
    put_text(object, "variant", tiling->variant);
    put_integer(object, "cores", tiling->cores);
    put_integer(object, "ub_bytes", tiling->ub_bytes);
    put_integer(object, "workspace_bytes", tiling->workspace_bytes);
    AIV_EACH(const result_field, field, tiling->fields) {
        if (json_object_get(object, field->name) == NULL) {
            put_value(object, field->name, field_as_json(field));
        }
    }
    json_t *map = put_list(object, "ub_map");
    AIV_EACH(const aiv_ub_slot, slot, tiling->ub_map) {
        json_t *entry = put_entry(map);
        put_text(entry, "name", slot->name);
        put_integer(entry, "phase", slot->phase);
        put_integer(entry, "count", slot->count);
        put_integer(entry, "bytes", slot->bytes);
    }
}

static void put_explanation(json_t *object, const result_output *output) {
    const result_writer *writer = &output->explanation.writer;
    json_t *first = put_object(object, "first_mismatch");
    put_element(first, &output->tensor, &output->verdict.first);
    if (writer->is_known) {
        put_integer(first, "core", writer->core);
    }
    if (writer->is_known && writer->core >= 0) {
        put_place(first, writer->at);
        put_flag(first, "atomic", writer->is_atomic);
        put_stack(first, &writer->stack);
    }
    put_texts(object, "patterns", &output->explanation.patterns);
}

static void put_output(json_t *object, const result_output *output) {
    put_form(object, &output->tensor);
    if (output->verdict.judged) {
        put_verdict(object, &output->tensor, &output->verdict);
        put_text(object, "against", output->against_expect ? "expect" : "reference");
    }
    if (!output->verdict.passed && output->verdict.mismatches > 0) {
        put_explanation(object, output);
    }
    if (output->has_digest) {
        put_value(object, "digest", json_sprintf("%016jx", (uintmax_t)output->digest));
    }
}

static void put_site(json_t *object, const result_site *site, bool with_ranges) {
    const aiv_site_report *info = &site->info;
    put_site_identity(object, info);
    put_text(object, "api", site->is_register ? "register" : site->is_simt ? "simt" : NULL);
    put_text(object, "algo", aiv_algo_name(info->algo));
    put_text(object, "requested_algo", aiv_algo_name(info->requested));
    put_text(object, "error_model", aiv_error_model_name(info->error_model));
    put_site_counts(object, info);
    put_real(object, "estimated_cycles", info->cycles);
    if (with_ranges) {
        put_ranges(object, info);
    }
    put_stack(object, &site->stack);
}

static void put_finding(json_t *object, const result_finding *finding) {
    const aiv_finding *info = &finding->info;
    put_text(object, "kind", info->kind);
    put_text(object, "severity", result_severity_name(info->severity));
    put_place(object, info->at);
    put_integer(object, "core", info->core);
    put_text(object, "message", info->message);
    put_text(object, "fix", info->fix);
    put_text(object, "other_file", info->other.file);
    put_integer(object, "other_line", info->other.line);
    put_text(object, "buffer", info->buffer);
    put_integer(object, "begin", info->begin);
    put_integer(object, "end", info->end);
    put_stack(object, &finding->stack);
}

static void put_estimate(json_t *object, const aiv_estimate *estimate) {
    put_real(object, "seconds", estimate->seconds);
    put_text(object, "busiest_pipe", aiv_pipe_name(estimate->busiest_pipe));
    json_t *pipes = put_object(object, "pipe_cycles");
    for (int pipe = AIV_PIPE_S; pipe < AIV_PIPE_ALL; pipe++) {
        put_real(pipes, aiv_pipe_name((aiv_pipe)pipe), estimate->pipe_cycles[pipe]);
    }
    put_real(object, "balance", estimate->balance);
    put_flag(object, "gm_bound", estimate->gm_bound);
    put_integer(object, "gm_bytes", estimate->gm_bytes);
    put_integer(object, "instructions", estimate->instructions);
    put_integer(object, "scalar_accesses", estimate->scalar_accesses);
}

static void put_stop(json_t *object, const result_stop *stop) {
    if (stop->signal != 0) {
        put_integer(object, "signal", stop->signal);
        put_flag(object, "stack_overflow", stop->stack_overflow);
    }
    if (stop->has_core) {
        put_integer(object, "core", stop->core);
    }
    put_text(object, "last_call", stop->last_call);
}

static void put_bench(json_t *object, const result_bench *bench) {
    put_integer(object, "runs", bench->runs);
    put_real(object, "min_seconds", bench->min_seconds);
    put_real(object, "max_seconds", bench->max_seconds);
}

static void put_lists(json_t *object, const case_result *result) {
    json_t *outputs = put_object(object, "outputs");
    AIV_EACH(const result_output, output, result->outputs) {
        put_output(put_object(outputs, output->name), output);
    }
    json_t *sites = put_list(object, "sites");
    AIV_EACH(const result_site, site, result->sites) {
        put_site(put_entry(sites), site, result->has_ranges);
    }
    json_t *findings = put_list(object, "findings");
    AIV_EACH(const result_finding, finding, result->findings) {
        put_finding(put_entry(findings), finding);
    }
    put_texts(object, "warnings", &result->warnings);
}

json_t *case_as_json(const case_result *result) {
    json_t *object = aiv_allocated(json_object());
    put_text(object, "name", result->name);
    put_text(object, "op", result->op);
    put_text(object, "status", result_status_name(result->status));
    put_text(object, "message", result->message);
    put_place(object, (aiv_source_line){result->file, result->line});
    put_tiling(put_object(object, "tiling"), &result->tiling);
    put_lists(object, result);
    put_integer(object, "estimated_cycles", llround(result->estimate.cycles));
    put_real(object, "kernel_seconds", result->kernel_seconds);
    put_text(object, "device", result->device);
    put_text(object, "language", result->is_ascend_c ? "ascend_c" : NULL);
    if (result->bench.runs > 0) {
        put_bench(put_object(object, "bench"), &result->bench);
    }
    if (result->launched) {
        put_estimate(put_object(object, "estimate"), &result->estimate);
    }
    put_text(object, "expect_failure", result->expect_failure);
    put_text(object, "expect_error", result->expect_error);
    put_text(object, "failure", result->failure);
    put_text(object, "cause", result_cause_name(result->cause));
    put_text(object, "missing", result->missing);
    if (result->stop.present) {
        put_stop(put_object(object, "stopped"), &result->stop);
    }
    put_real(object, "seconds", result->seconds);
    put_text(object, "repeat", result->repeat);
    put_text(object, "folder", result->folder);
    put_text(object, "left_out", result->left_out);
    return object;
}
