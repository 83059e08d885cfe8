/* The estimated timeline as Chrome trace JSON: a process for each case, a thread for each pipe. */
#include "host/base/arena.h"
#include "host/report/describe.h"
#include "host/report/report.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"

#include <stdlib.h>

enum { PIPES = AIV_PIPE_ALL + 1 };

static void write_string(FILE *stream, const char *text) {
    json_t *string = record_string(text);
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

static void write_event(FILE *stream, const result_event *event, int64_t id, double per_us) {
    (void)fputs(",\n{\"ph\":\"X\",\"name\":", stream);
    write_string(stream, event->instruction);
    (void)fprintf(stream,
                  ",\"cat\":\"%s\",\"pid\":%jd,\"tid\":%d,\"ts\":%.6f,\"dur\":%.6f,"
                  "\"args\":{\"cycles\":%.6g,\"source\":",
                  aiv_pipe_name(event->pipe), (intmax_t)id, thread_of(event), event->start / per_us,
                  event->cycles / per_us, event->cycles);
    write_string(stream, event->source);
    (void)fputs("}}", stream);
}

/* As text, since a tree of some 100,000 events would take a hundred times the memory. */
void describe_trace(json_t *record, const result_trace *trace) {
    const size_t count = trace->events.count;
    const int64_t id = trace->id;
    const result_event *events = trace->events.items;
    bool named[AIV_MAX_CORES * PIPES + 1] = {false};
    char *text = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&text, &size));
    for (size_t i = 0; i < count; i++) {
        if (!named[thread_of(&events[i])]) {
            named[thread_of(&events[i])] = true;
            write_thread_name(stream, &events[i], id);
        }
        write_event(stream, &events[i], id, 1000 * trace->clock_ghz);
    }
    (void)fclose(stream);
    record_set(record, "trace", json_pack("{sIss}", "id", (json_int_t)id, "events", text));
    free(text);
}

static void add_case(FILE *body, json_t *record, int64_t index) {
    const json_t *trace = json_object_get(record, "trace");
    (void)index;
    if (trace != NULL) {
        (void)fprintf(body,
                      "%s{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%jd,\"tid\":0,"
                      "\"args\":{\"name\":",
                      ftell(body) > 0 ? ",\n" : "", record_integer(trace, "id"));
        write_string(body, record_text(record, "name"));
        (void)fprintf(body, "}}%s", record_text(trace, "events"));
    }
}

static void write_head(FILE *stream, const report_totals *totals, json_t *extra) {
    (void)totals;
    (void)extra;
    (void)fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", stream);
}

static void write_tail(FILE *stream, const report_totals *totals, json_t *extra) {
    (void)totals;
    (void)extra;
    (void)fputs("\n]}\n", stream);
}

const report_format report_trace = {
    .option = "trace", .add = add_case, .head = write_head, .tail = write_tail};
