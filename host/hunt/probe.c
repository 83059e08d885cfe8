/* Asks the worker for a point's plan, or for its run. */
#include "host/hunt/state.h"
#include "host/yaml/writer.h"

#include <stdlib.h>
#include <string.h>

/* A hang must not cost the usual limit each time. */
static const double SHORT_SECONDS = 5;
static const double SECONDS_PER_ELEMENT = 5e-6;

static double input_elements(aiv_arena *arena, const aiv_node *tree) {
    const tree_tensors inputs = tree_tensors_of(arena, tree, "inputs");
    double total = 0;
    AIV_EACH(const tree_tensor, input, inputs) {
        const aiv_node *shape = tree_get(input->node, "shape");
        double count = 1;
        for (size_t axis = 0; shape != NULL && axis < shape->count; axis++) {
            int64_t size = 0;
            count *= tree_integer(shape->items[axis], &size) ? (double)size : 1;
        }
        total += count;
    }
    return total;
}

/* For free(). */
static char *as_file(const aiv_node *tree) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&text, &size));
    (void)fputs("cases:\n", stream);
    (void)aiv_yaml_write_item(stream, tree); /* what is not UTF-8 leaves a text that is refused */
    (void)fclose(stream);
    return aiv_allocated(text);
}

static case_result *ask(hunt *h, const hunt_point *p, bool plan_only, bool patient) {
    aiv_arena arena = {0};
    aiv_node *tree = hunt_case_at(&arena, p);
    case_result *result = NULL;
    if (tree != NULL) {
        const double seconds =
            SHORT_SECONDS + (plan_only ? 0 : SECONDS_PER_ELEMENT * input_elements(&arena, tree));
        const run_variation variation = {.plan_only = plan_only,
                                         .returns_values = true,
                                         .device_seconds =
                                             patient ? 0 : seconds * (double)(1 + h->slow_runs)};
        if (plan_only && !p->origin->plans_by_golden &&
            tree_get(tree_get(tree, "reference"), "python") != NULL) {
            tree_set(&arena, tree, "reference", NULL);
        }
        tree_move_paths(&arena, tree, p->origin->c.path, false);
        char *text = as_file(tree);
        result = h->hunter->run(h->hunter->context, &p->origin->c, text, &variation);
        free(text);
    }
    aiv_arena_clear(&arena);
    return result != NULL ? result : result_create();
}

case_result *hunt_tile(hunt *h, const hunt_point *p) {
    return ask(h, p, true, false);
}

bool hunt_timed_out(const case_result *result) {
    return result->failure != NULL && strcmp(result->failure, "timeout") == 0;
}

/* Until one has been seen to hang, a run that is out of time may only be slow. */
case_result *hunt_run(hunt *h, const hunt_point *p, bool patient) {
    ++*(h->is_searching ? &h->report.runs : &h->report.extra_runs);
    case_result *result = ask(h, p, false, patient);
    h->was_slow = hunt_timed_out(result);
    if (!patient && h->hangs == 0 && h->was_slow) {
        result_free(result);
        result = ask(h, p, false, true);
        h->slow_runs += !hunt_timed_out(result);
    }
    h->work += hunt_work_of(result);
    hunt_hide_standing(h, result);
    return result;
}

/* Of an array, the first two elements stand for the rest. */
static void read_fields(hunt_plan *plan, const result_tiling *tiling) {
    AIV_EACH(const result_field, field, tiling->fields) {
        const char *index = strchr(field->name, '[');
        const bool is_unsigned = field->kind == FIELD_UNSIGNED;
        const int64_t value = is_unsigned ? (int64_t)field->as_unsigned : field->as_signed;
        plan->digest = hunt_mix(plan->digest, value);
        if ((is_unsigned || field->kind == FIELD_SIGNED) && plan->field_count < HUNT_MOST_FIELDS &&
            strcmp(field->name, "key") != 0 &&
            (index == NULL || strncmp(index, "[0]", 3) == 0 || strncmp(index, "[1]", 3) == 0)) {
            plan->fields[plan->field_count++] = (hunt_field){hunt_mix_text(0, field->name), value};
        }
    }
}

static void add_tensor(hunt_plan *plan, const aiv_tensor *tensor) {
    const int64_t most = INT64_C(1) << 50;
    plan->elements += aiv_lesser(aiv_tensor_count(tensor), most);
    plan->kernel = hunt_mix(plan->kernel, tensor->dtype);
}

hunt_plan hunt_plan_of(const hunt *h, const hunt_point *p, const case_result *tiled) {
    hunt_plan plan = {.point = *p, .answer = tiled->stop.present ? HUNT_STOPPED : HUNT_REFUSED};
    if (tiled->status != STATUS_PASSED || !tiled->tiling.present) {
        return plan;
    }
    plan.cores = tiled->tiling.cores;
    plan.variant = hunt_mix_text(hunt_mix_text(0, p->origin->device), tiled->tiling.variant);
    plan.kernel = plan.variant;
    plan.digest = hunt_mix(plan.variant, plan.cores);
    read_fields(&plan, &tiled->tiling);
    AIV_EACH(const result_operand, input, tiled->operands) {
        if (strchr(input->name, '[') == NULL || strstr(input->name, "[0]") != NULL) {
            add_tensor(&plan, &input->tensor);
        } else {
            plan.elements += aiv_tensor_count(&input->tensor);
        }
        plan.first_elements = aiv_greater(plan.first_elements, aiv_tensor_count(&input->tensor));
    }
    AIV_EACH(const result_output, output, tiled->outputs) {
        const uint64_t kernel = plan.kernel;
        add_tensor(&plan, &output->tensor);
        plan.kernel = strchr(output->name, '[') == NULL ? plan.kernel : kernel;
    }
    plan.answer = plan.elements > h->hunter->settings.max_elements ? HUNT_TOO_LARGE : HUNT_ACCEPTED;
    return plan;
}

hunt_plan hunt_probe(hunt *h, const hunt_point *p) {
    hunt_plan plan = {.point = *p, .answer = HUNT_TOO_LARGE};
    aiv_arena arena = {0};
    const bool fits =
        hunt_settle(&plan.point) && input_elements(&arena, hunt_case_at(&arena, &plan.point)) <=
                                        (double)h->hunter->settings.max_elements;
    aiv_arena_clear(&arena);
    if (fits) {
        case_result *tiled = hunt_tile(h, &plan.point);
        plan = hunt_plan_of(h, &plan.point, tiled);
        h->hangs += hunt_timed_out(tiled);
        h->report.plans++;
        h->report.refusals += plan.answer == HUNT_REFUSED;
        result_free(tiled);
    }
    return plan;
}

bool hunt_is_built(const hunt *h, const hunt_plan *plan) {
    return plan->answer == HUNT_STOPPED ||
           (plan->answer == HUNT_ACCEPTED && hunt_count_of(&h->broken_kernels, plan->kernel) == 0 &&
            (!plan->point.origin->is_ascend_c || hunt_count_of(&h->kernels, plan->kernel) > 0));
}

void hunt_note(hunt *h, const char *kind, const char *format, ...) {
    if (hunt_count_up(h->arena, &h->noted, hunt_mix_text(0, kind)) == 0) {
        va_list arguments;
        va_start(arguments, format);
        *AIV_LIST_ADD(h->arena, h->report.notes) = aiv_arena_vprintf(h->arena, format, arguments);
        va_end(arguments);
    }
}
