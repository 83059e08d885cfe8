#include "host/report/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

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

void terminal_show_progress(FILE *stream, const char *text) {
    const char *erase_line = terminal_of(stream).erase_line;
    struct winsize size = {0};
    if (erase_line[0] == '\0') {
        return;
    }
    (void)ioctl(fileno(stream), TIOCGWINSZ, &size);
    const size_t width = size.ws_col > 0 ? size.ws_col : 80;
    (void)fputs(erase_line, stream);
    /* ASCII alone has a known width, and a line that wrapped could not be erased. */
    for (size_t i = 0; text[i] != '\0' && i + 1 < width; i++) {
        (void)fputc(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?', stream);
    }
    (void)fflush(stream);
}
