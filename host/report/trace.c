/* The estimated timeline as Chrome trace JSON: a process for each case, a thread for each pipe. */
#include "host/base/json.h"
#include "host/report/report.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"

#include <math.h>

enum { PIPES = AIV_PIPE_ALL + 1 };

static void write_string(FILE *stream, const char *text) {
    json_t *string = aiv_json_text(text);
    (void)json_dumpf(string, stream, JSON_ENCODE_ANY);
    json_decref(string);
}

static int thread_of(const result_event *event) {
    return 1 + event->core * PIPES + (int)event->pipe;
}

static void write_thread_name(FILE *stream, const result_event *event, int64_t id) {
    (void)fprintf(stream,
                  ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%jd,\"tid\":%d,"
                  "\"args\":{\"name\":\"core %02d %s\"}}",
                  (intmax_t)id, thread_of(event), (int)event->core, aiv_pipe_name(event->pipe));
}

/* Viewers round a start and a length each to nanoseconds, and may drop a slice that then overlaps
 * the one before it. So both ends of a slice are whole nanoseconds already. */
static void write_event(FILE *stream, const result_event *event, int64_t id, double clock_ghz) {
    const double start = floor(event->start / clock_ghz);
    const double end = floor((event->start + event->cycles) / clock_ghz);
    (void)fputs(",\n{\"ph\":\"X\",\"name\":", stream);
    write_string(stream, event->instruction);
    (void)fprintf(stream,
                  ",\"cat\":\"%s\",\"pid\":%jd,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f,"
                  "\"args\":{\"cycles\":%.6g,\"source\":",
                  aiv_pipe_name(event->pipe), (intmax_t)id, thread_of(event), start / 1000,
                  (end - start) / 1000, event->cycles);
    write_string(stream, event->source);
    (void)fputs("}}", stream);
}

static void add_case(FILE *body, const case_result *result, int64_t index) {
    const result_trace *trace = &result->trace;
    bool named[AIV_MAX_CORES * PIPES + 1] = {false};
    (void)index;
    if (!trace->present) {
        return;
    }
    (void)fprintf(body,
                  "%s{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%jd,\"tid\":0,"
                  "\"args\":{\"name\":",
                  ftell(body) > 0 ? ",\n" : "", (intmax_t)trace->id);
    write_string(body, result->name);
    (void)fputs("}}", body);
    AIV_EACH(const result_event, event, trace->events) {
        if (!named[thread_of(event)]) {
            named[thread_of(event)] = true;
            write_thread_name(body, event, trace->id);
        }
        write_event(body, event, trace->id, trace->clock_ghz);
    }
}

static void write_head(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)totals;
    (void)all;
    (void)fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", stream);
}

static void write_tail(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)totals;
    (void)all;
    (void)fputs("\n]}\n", stream);
}

const report_format report_trace = {
    .option = "trace", .add = add_case, .head = write_head, .tail = write_tail};
