#include "host/report/report.h"

#include <errno.h>
#include <string.h>

static bool fail_with_errno(report *r, aiv_error *error) {
    aiv_error_set(error, aiv_whole_file(r->output.path), "cannot write: %s",
                  strerror(errno != 0 ? errno : EIO));
    report_abandon(r);
    return false;
}

/* Opens the output again, at the path that its first opening found. */
static bool reopen(report *r, aiv_error *error) {
    char path[PATH_MAX];
    memcpy(path, r->output.path, sizeof path);
    if (r->output.stream == NULL && !aiv_output_open(&r->output, path, error)) {
        report_abandon(r);
        return false;
    }
    return true;
}

/* Beside the report if that is a file, since the system's temporary folder may be small. */
static bool open_body(report *r, FILE **body, aiv_error *error) {
    if (!reopen(r, error)) {
        return false;
    }
    *body = r->output.in_place ? tmpfile() : aiv_output_detach(&r->output);
    return *body != NULL || fail_with_errno(r, error);
}

bool report_open(report *r, const report_format *format, const char *path, aiv_error *error) {
    *r = (report){.format = format};
    return aiv_output_open(&r->output, path, error) && open_body(r, &r->body, error) &&
           (!format->troubles_first || open_body(r, &r->troubles, error));
}

void report_add(report *r, const case_result *result) {
    FILE *body = r->troubles != NULL && result_is_trouble(result) ? r->troubles : r->body;
    errno = 0;
    r->format->add(body, result, r->count++);
    if (r->cause == 0 && ferror(body)) {
        r->cause = errno;
    }
}

static void close_body(FILE **body) {
    if (*body != NULL) {
        (void)fclose(*body);
        *body = NULL;
    }
}

void report_abandon(report *r) {
    close_body(&r->body);
    close_body(&r->troubles);
    aiv_output_abandon(&r->output);
}

static bool is_whole(FILE *body) {
    return body == NULL || (fflush(body) == 0 && !ferror(body));
}

static bool copy_body(FILE *body, FILE *stream) {
    char bytes[1 << 16];
    size_t count = 0;
    if (body == NULL) {
        return true;
    }
    rewind(body);
    while ((count = fread(bytes, 1, sizeof bytes, body)) > 0) {
        (void)fwrite(bytes, 1, count, stream);
    }
    return !ferror(body);
}

bool report_commit(report *r, const report_totals *totals, const advice_list *all,
                   aiv_error *error) {
    errno = r->cause;
    if (!is_whole(r->troubles) || !is_whole(r->body)) {
        return fail_with_errno(r, error);
    }
    if (!reopen(r, error)) {
        return false;
    }
    r->format->head(r->output.stream, totals, all);
    if (!copy_body(r->troubles, r->output.stream) || !copy_body(r->body, r->output.stream)) {
        return fail_with_errno(r, error);
    }
    r->format->tail(r->output.stream, totals, all);
    const bool committed = aiv_output_commit(&r->output, error);
    report_abandon(r);
    return committed;
}
