#include "host/report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>

/* Beside the report where that can be, since the system's temporary folder may be small. */
static FILE *open_body(const aiv_output *output) {
    char path[PATH_MAX];
    memcpy(path, output->path, sizeof path);
    const int file =
        output->in_place ? -1 : open(dirname(path), O_RDWR | O_TMPFILE | O_CLOEXEC, 0600);
    return file >= 0 ? fdopen(file, "w+") : tmpfile();
}

static bool fail_with_errno(report *r, aiv_error *error) {
    aiv_error_set(error, aiv_whole_file(r->output.path), "cannot write: %s",
                  strerror(errno != 0 ? errno : EIO));
    report_abandon(r);
    return false;
}

bool report_open(report *r, const report_format *format, const char *path, aiv_error *error) {
    *r = (report){.format = format};
    if (!aiv_output_open(&r->output, path, error)) {
        return false;
    }
    r->body = open_body(&r->output);
    r->troubles = r->body != NULL && format->troubles_first ? open_body(&r->output) : NULL;
    return (format->troubles_first ? r->troubles : r->body) != NULL || fail_with_errno(r, error);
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
    r->format->head(r->output.stream, totals, all);
    if (!copy_body(r->troubles, r->output.stream) || !copy_body(r->body, r->output.stream)) {
        return fail_with_errno(r, error);
    }
    r->format->tail(r->output.stream, totals, all);
    const bool committed = aiv_output_commit(&r->output, error);
    report_abandon(r);
    return committed;
}
