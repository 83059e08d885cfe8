/* The table that ends `aivsim test`. */
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/report/text.h"

#include <string.h>
#include <uniwidth.h>

enum { VERDICT_COLUMNS = 14, MOST_CAUSES = 30 };

static int columns_of(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

static bool is_shown(const tally_operator *line, bool only_troubles) {
    return !only_troubles || line->verdict > VERDICT_PASSED;
}

static void write_line(FILE *stream, const tally_operator *line, int width) {
    const terminal look = terminal_of(stream);
    const char *colour = line->verdict > VERDICT_PASSED    ? look.red
                         : line->verdict == VERDICT_PASSED ? look.green
                                                           : look.yellow;
    escape_printf(stream, "%s%*s  ", line->folder, width - columns_of(line->folder), "");
    (void)fprintf(stream, "%s%-*s%s", colour, VERDICT_COLUMNS, tally_verdicts[line->verdict].text,
                  look.plain);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        (void)fprintf(stream, "  %*jd", (int)strlen(tally_columns[i].text),
                      (intmax_t)line->counts[i]);
    }
    escape_printf(stream, "%s%s", line->cause[0] != '\0' ? "  " : "", line->cause);
    (void)fputc('\n', stream);
}

static void write_table(FILE *stream, const tally *t, bool only_troubles) {
    static const char heading[] = "Operator";
    int width = 0;
    AIV_EACH(const tally_operator, line, t->operators) {
        if (is_shown(line, only_troubles)) {
            width =
                (int)aiv_greater(aiv_greater(width, columns_of(heading)), columns_of(line->folder));
        }
    }
    if (width == 0) {
        return;
    }
    (void)fprintf(stream, "\n%-*s  %-*s", width, heading, VERDICT_COLUMNS, "Result");
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        (void)fprintf(stream, "  %s", tally_columns[i].text);
    }
    (void)fputs("  Cause\n", stream);
    AIV_EACH(const tally_operator, line, t->operators) {
        if (is_shown(line, only_troubles)) {
            write_line(stream, line, width);
        }
    }
}

static void write_causes(FILE *stream, const tally *t) {
    (void)fputs(t->causes.count > 0 ? "\nOperators  Cases  Cause\n" : "", stream);
    for (size_t i = 0; i < t->causes.count && i < MOST_CAUSES; i++) {
        const tally_cause *cause = &t->causes.items[i];
        escape_printf(stream, "%9jd %6jd  %s: %s", (intmax_t)cause->operators,
                      (intmax_t)cause->cases, tally_verdicts[cause->verdict].text, cause->text);
        (void)fputc('\n', stream);
    }
    if (t->causes.count > MOST_CAUSES) {
        (void)fprintf(stream, "and %zu more causes, which --json and --html list\n",
                      t->causes.count - MOST_CAUSES);
    }
}

void text_operators(FILE *stream, const tally *t, bool only_troubles) {
    write_table(stream, t, only_troubles);
    write_causes(stream, t);
    (void)fprintf(stream, "\n%zu operator%s: %jd passed", t->operators.count,
                  t->operators.count == 1 ? "" : "s", (intmax_t)t->by_verdict[VERDICT_PASSED]);
    for (size_t i = VERDICT_COUNT; i-- > 0;) {
        if (i != VERDICT_PASSED && t->by_verdict[i] > 0) {
            (void)fprintf(stream, ", %jd %s", (intmax_t)t->by_verdict[i], tally_verdicts[i].text);
        }
    }
    (void)fputc('\n', stream);
}
