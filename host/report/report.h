/* Report files. Each takes the results one by one, so memory does not grow with the suite, and
 * appears under its name only once it is whole. */
#ifndef AIV_HOST_REPORT_REPORT_H
#define AIV_HOST_REPORT_REPORT_H

#include "host/advise/advice.h"
#include "host/base/output.h"
#include "host/base/text.h"
#include "host/suite/tally.h"

typedef struct report_totals {
    int64_t by_status[STATUS_COUNT];
    int64_t cases;
    double seconds;
    /* These leave out the cases that failed as they were expected to. */
    int64_t remarked;              /* cases with a finding or a warning */
    int64_t flushing;              /* cases in which a site flushed a subnormal */
    int64_t distances[JUDGE_BINS]; /* the sum of the ULP histograms */
    const tally *operators;        /* NULL except for `test` */
} report_totals;

void report_count(report_totals *totals, const case_result *result);

typedef struct report_format {
    const char *option; /* that names the file: "json" */
    /* Writes a result's part of the body; `index` counts the results from 0. */
    void (*add)(FILE *body, const case_result *result, int64_t index);
    /* These two are called last, to enclose the body. `all` is NULL except for `advise`. */
    void (*head)(FILE *stream, const report_totals *totals, const advice_list *all);
    void (*tail)(FILE *stream, const report_totals *totals, const advice_list *all);
    bool troubles_first; /* the failures and errors precede the other results */
} report_format;

extern const report_format report_json, report_junit, report_html, report_trace;

typedef struct report {
    const report_format *format;
    aiv_output output; /* open from the start only if it is written in place */
    FILE *body;        /* a file with no name, so that a killed run leaves nothing */
    FILE *troubles;    /* another, if the format puts them first */
    int64_t count;
    int cause; /* the errno of the first write to the body that failed */
} report;

/* Fails at once if the file could not be written. */
bool report_open(report *r, const report_format *format, const char *path, aiv_error *error);
void report_add(report *r, const case_result *result);
/* Either of these closes the report. */
bool report_commit(report *r, const report_totals *totals, const advice_list *all,
                   aiv_error *error);
void report_abandon(report *r);

#endif
