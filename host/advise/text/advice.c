/* The whole of one operator's advice, from the conclusion to the text to paste. */
#include "host/advise/text/page.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"

#include <string.h>

enum { WARNINGS_PER_SITE = 3 };

/* The items themselves if `key` is NULL. */
static const char *joined(page *p, const json_t *list, const char *key) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        text = PAGE_TEXT(p, "%s%s%s", text, i > 0 ? ", " : "",
                         key != NULL ? record_text(item, key) : json_string_value(item));
    }
    return text;
}

static void print_heading(page *p) {
    const terminal colours = terminal_of(p->stream);
    const size_t cases = json_array_size(page_member(p, "cases"));
    const char *kernel = record_text(p->advice, "kernel");
    const char *devices = joined(p, page_member(p, "devices"), NULL);
    page_line(p, PAGE_TEXT(p, "Advice for %s%s, from %zu case%s%s%s", record_text(p->advice, "op"),
                           kernel[0] != '\0' ? PAGE_TEXT(p, " (%s)", kernel) : "", cases,
                           cases == 1 ? "" : "s", devices[0] != '\0' ? " on " : "", devices));
    (void)fputs(json_is_true(page_member(p, "found")) ? colours.green : colours.red, p->stream);
    page_paragraph(p, 0, 0, record_text(p->advice, "message"));
    (void)fputs(colours.plain, p->stream);
}

static int wider(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_summary(page *p) {
    int name_width = 0;
    int kind_width = 0;
    int place_width = 0;
    size_t i = 0;
    const json_t *detail = NULL;
    json_array_foreach(page_member(p, "details"), i, detail) {
        name_width = wider(name_width, record_text(detail, "site"));
        kind_width = wider(kind_width, record_text(detail, "instruction"));
        place_width = wider(place_width, page_place(p, detail, false));
    }
    json_array_foreach(page_member(p, "details"), i, detail) {
        page_line(p, PAGE_TEXT(p, "  %-*s  %-*s  %-*s  %s", name_width, record_text(detail, "site"),
                               kind_width, record_text(detail, "instruction"), place_width,
                               page_place(p, detail, false), record_text(detail, "algo")));
        if (p->brief) {
            page_next_cheaper(p, 4, detail);
        }
    }
    if (json_array_size(page_member(p, "unreached")) > 0) {
        page_paragraph(p, 0, 2,
                       PAGE_TEXT(p, "No advice for the sites that no case reached: %s.",
                                 joined(p, page_member(p, "unreached"), "site")));
    }
}

static void print_warnings(page *p) {
    const terminal colours = terminal_of(p->stream);
    const char *site = NULL;
    int shown = 0;
    size_t i = 0;
    const json_t *warning = NULL;
    json_array_foreach(page_member(p, "probe"), i, warning) {
        if (site == NULL || strcmp(site, record_text(warning, "site")) != 0) {
            site = record_text(warning, "site");
            shown = 0;
            (void)fprintf(p->stream, "%s%s", i == 0 && !p->brief ? "\n" : "", colours.yellow);
            page_paragraph(
                p, 0, 2,
                PAGE_TEXT(p, "Warning: %s flushes subnormals, so data like this would need %s:",
                          site, record_text(warning, "against")));
            (void)fputs(colours.plain, p->stream);
        }
        if (shown++ < (p->brief ? 1 : WARNINGS_PER_SITE)) {
            page_paragraph(p, 2, 4,
                           PAGE_TEXT(p, "In %s, %s", record_text(warning, "case"),
                                     record_text(warning, "message")));
        }
    }
}

static void print_paste(page *p) {
    const json_t *paste = page_member(p, "paste");
    if (p->brief) {
        size_t i = 0;
        const json_t *detail = NULL;
        json_array_foreach(page_member(p, "details"), i, detail) {
            if (strcmp(record_text(detail, "algo"), aiv_algo_name(AIV_INTRINSIC)) != 0) {
                study_write_config(p->stream, "", detail);
            }
        }
        return;
    }
    page_line(p, "");
    page_line(p, "# For the case file, in place of the cases' own modes:");
    escape_lines(p->stream, "", record_text(paste, "yaml"));
    page_line(p, "");
    page_line(
        p,
        "// For Ascend C, where a call takes its config as in Div<T, config>(dst, a, b, count):");
    escape_lines(p->stream, "", record_text(paste, "ascend_c"));
}

static void print_notes(page *p) {
    for (size_t i = 0; i < json_array_size(page_member(p, "notes")); i++) {
        page_paragraph(p, 0, 2,
                       PAGE_TEXT(p, "Note: %s",
                                 json_string_value(json_array_get(page_member(p, "notes"), i))));
    }
}

static bool has_a_choice(const page *p) {
    bool any = false;
    for (size_t i = 0; i < json_array_size(page_member(p, "details")); i++) {
        const json_t *detail = json_array_get(page_member(p, "details"), i);
        any = any || json_array_size(json_object_get(detail, "modes")) > 1;
    }
    return any;
}

void advice_print(FILE *stream, json_t *advice, bool brief) {
    page p = {.stream = stream, .advice = advice, .brief = brief};
    print_heading(&p);
    print_summary(&p);
    if (page_member(&p, "failure") != NULL) {
        page_failure(&p, 2, "the most precise modes", page_member(&p, "failure"));
    }
    print_notes(&p);
    if (has_a_choice(&p)) {
        for (size_t i = 0; !brief && i < json_array_size(page_member(&p, "details")); i++) {
            page_site(&p, json_array_get(page_member(&p, "details"), i));
        }
        page_cost(&p);
        print_warnings(&p);
        print_paste(&p);
    }
    aiv_arena_clear(&p.arena);
}
