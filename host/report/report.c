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
    return r->body != NULL || fail_with_errno(r, error);
}

void report_add(report *r, json_t *record) {
    errno = 0;
    r->format->add(r->body, record, r->count++);
    if (r->cause == 0 && ferror(r->body)) {
        r->cause = errno;
    }
}

void report_abandon(report *r) {
    if (r->body != NULL) {
        (void)fclose(r->body);
        r->body = NULL;
    }
    aiv_output_abandon(&r->output);
}

static bool copy_body(report *r) {
    char bytes[1 << 16];
    size_t count = 0;
    rewind(r->body);
    while ((count = fread(bytes, 1, sizeof bytes, r->body)) > 0) {
        (void)fwrite(bytes, 1, count, r->output.stream);
    }
    return !ferror(r->body);
}

bool report_commit(report *r, const report_totals *totals, json_t *extra, aiv_error *error) {
    errno = r->cause;
    if (fflush(r->body) != 0 || ferror(r->body)) {
        return fail_with_errno(r, error);
    }
    r->format->head(r->output.stream, totals, extra);
    if (!copy_body(r)) {
        return fail_with_errno(r, error);
    }
    r->format->tail(r->output.stream, totals, extra);
    const bool committed = aiv_output_commit(&r->output, error);
    report_abandon(r);
    return committed;
}
