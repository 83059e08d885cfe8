#include "host/report/terminal.h"

#include "host/report/escape.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { LOG_SECONDS = 5 };

/* There is one terminal, so there is one progress line. */
static struct {
    FILE *stream; /* NULL: standard error */
    char subject[256], step[256];
    time_t log_at; /* when a log next gets a line; 0 before the first step */
    bool is_shown;
    bool is_line_open; /* output has begun a line, which the progress line must not erase */
} progress;

terminal terminal_of(FILE *stream) {
    const char *kind = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    if (!isatty(fileno(stream)) || (kind != NULL && strcmp(kind, "dumb") == 0)) {
        return (terminal){"", "", "", "", ""};
    }
    if (no_color != NULL && no_color[0] != '\0') {
        return (terminal){"\r\033[K", "", "", "", ""};
    }
    return (terminal){"\r\033[K", "\033[32m", "\033[31m", "\033[33m", "\033[0m"};
}

static FILE *progress_stream(void) {
    return progress.stream != NULL ? progress.stream : stderr;
}

static void erase_progress(void) {
    if (progress.is_shown) {
        (void)fputs(terminal_of(progress_stream()).erase_line, progress_stream());
        (void)fflush(progress_stream());
        progress.is_shown = false;
    }
}

static void draw_progress(void) {
    FILE *stream = progress_stream();
    const char *erase_line = terminal_of(stream).erase_line;
    if (erase_line[0] == '\0' || progress.is_line_open) {
        return;
    }
    char text[sizeof progress.subject + sizeof progress.step + 2];
    const bool has_both = progress.subject[0] != '\0' && progress.step[0] != '\0';
    (void)snprintf(text, sizeof text, "%s%s%s", progress.subject, has_both ? ": " : "",
                   progress.step);
    struct winsize size = {0};
    (void)ioctl(fileno(stream), TIOCGWINSZ, &size);
    const size_t width = size.ws_col > 0 ? size.ws_col : 80;
    (void)fputs(erase_line, stream);
    /* ASCII alone has a known width, and a line that wrapped could not be erased. */
    for (size_t i = 0; text[i] != '\0' && i + 1 < width; i++) {
        (void)fputc(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?', stream);
    }
    (void)fflush(stream);
    progress.is_shown = text[0] != '\0';
}

void terminal_show_progress(FILE *stream, const char *text) {
    progress.stream = stream;
    (void)snprintf(progress.subject, sizeof progress.subject, "%s", text);
    draw_progress();
}

void terminal_end_progress(void) {
    erase_progress();
    if (progress.is_line_open && isatty(STDERR_FILENO)) {
        (void)fputc('\n', stderr);
    }
    memset(&progress, 0, sizeof progress);
}

static void show_output(void *context, const char *bytes, size_t size) {
    (void)context;
    erase_progress();
    (void)fwrite(bytes, 1, size, stderr);
    progress.is_line_open = bytes[size - 1] != '\n';
}

/* A log cannot erase lines, so it gets one only now and then, when the steps take long. */
static void log_progress(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    if (progress.log_at == 0) {
        progress.log_at = now.tv_sec + LOG_SECONDS;
    } else if (now.tv_sec >= progress.log_at && !progress.is_line_open) {
        escape_lines(stderr, "aivsim: ", progress.step);
        progress.log_at = now.tv_sec + LOG_SECONDS;
    }
}

static void show_step(void *context, const char *text) {
    (void)context;
    (void)snprintf(progress.step, sizeof progress.step, "%s", text);
    if (text[0] != '\0' && terminal_of(progress_stream()).erase_line[0] == '\0') {
        log_progress();
    }
    draw_progress();
}

aiv_listener terminal_listener(void) {
    return (aiv_listener){.output = show_output, .progress = show_step};
}
