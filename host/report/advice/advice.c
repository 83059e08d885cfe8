/* The whole of one operator's advice, from the conclusion to the text to paste. */
#include "host/report/advice/page.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/report/text.h"

#include <string.h>

enum { WARNINGS_PER_SITE = 3 };

static const char *joined(page *p, const char *list, const char *item) {
    return PAGE_TEXT(p, "%s%s%s", list, list[0] != '\0' ? ", " : "", item);
}

static void print_heading(page *p) {
    const advice *a = p->advice;
    const terminal colours = terminal_of(p->stream);
    const char *devices = "";
    AIV_EACH(const char *, device, a->devices) {
        devices = joined(p, devices, *device);
    }
    page_line(p,
              PAGE_TEXT(p, "Advice for %s%s, from %zu case%s%s%s", a->op,
                        a->kernel != NULL ? PAGE_TEXT(p, " (%s)", a->kernel) : "", a->cases.count,
                        a->cases.count == 1 ? "" : "s", devices[0] != '\0' ? " on " : "", devices));
    (void)fputs(a->found ? colours.green : colours.red, p->stream);
    page_paragraph(p, 0, 0, a->message);
    (void)fputs(colours.plain, p->stream);
}

static int wider(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

/* In Ascend C a site's name is its line already, so its function says more. */
static const char *place_of(page *p, const advice_site *site) {
    if (site->stack.count > 0) {
        return site->stack.items[0].function;
    }
    return PAGE_TEXT(p, "%s:%d", basename(site->info.at.file), (int)site->info.at.line);
}

static void print_summary(page *p) {
    int name_width = 0;
    int kind_width = 0;
    int place_width = 0;
    AIV_EACH(const advice_site, site, p->advice->sites) {
        name_width = wider(name_width, site->info.name);
        kind_width = wider(kind_width, page_instruction(p, site));
        place_width = wider(place_width, place_of(p, site));
    }
    AIV_EACH(const advice_site, site, p->advice->sites) {
        page_line(p, PAGE_TEXT(p, "  %-*s  %-*s  %-*s  %s", name_width, site->info.name, kind_width,
                               page_instruction(p, site), place_width, place_of(p, site),
                               aiv_algo_name(site->info.algo)));
        if (p->brief) {
            page_next_cheaper(p, 4, site);
        }
    }
    const char *unreached = "";
    AIV_EACH(const aiv_site_spec, site, p->advice->unreached) {
        unreached = joined(p, unreached, site->label);
    }
    if (p->advice->unreached.count > 0) {
        page_paragraph(
            p, 0, 2, PAGE_TEXT(p, "No advice for the sites that no case reached: %s.", unreached));
    }
}

static void print_warnings(page *p) {
    const terminal colours = terminal_of(p->stream);
    const char *site = NULL;
    int shown = 0;
    AIV_EACH(const advice_warning, warning, p->advice->warnings) {
        if (site == NULL || strcmp(site, warning->site) != 0) {
            (void)fprintf(p->stream, "%s%s", site == NULL && !p->brief ? "\n" : "", colours.yellow);
            site = warning->site;
            shown = 0;
            page_paragraph(
                p, 0, 2,
                PAGE_TEXT(p, "Warning: %s flushes subnormals, so data like this would need %s:",
                          site, aiv_algo_name(warning->against)));
            (void)fputs(colours.plain, p->stream);
        }
        if (shown++ < (p->brief ? 1 : WARNINGS_PER_SITE)) {
            page_paragraph(p, 2, 4,
                           PAGE_TEXT(p, "In %s, %s", warning->case_name, warning->message));
        }
    }
}

static void print_block(page *p, const char *title, const char *text) {
    page_line(p, "");
    page_line(p, title);
    escape_lines(p->stream, "", text);
}

static void print_paste(page *p) {
    const advice_paste *paste = &p->advice->paste;
    if (p->brief) {
        escape_lines(p->stream, "", paste->brief);
    } else if (p->advice->is_ascend_c) {
        print_block(
            p, "# To try these modes from the case file, before you edit the kernel:", paste->yaml);
        print_block(p, "// For the kernel:", paste->ascend_c);
    } else {
        print_block(p, "# For the case file, in place of the cases' own modes:", paste->yaml);
        print_block(p,
                    "// For Ascend C, where a call takes its config as in Div<T, config>(dst, a, "
                    "b, count):",
                    paste->ascend_c);
    }
}

static bool has_a_choice(const advice *a) {
    bool any = false;
    AIV_EACH(const advice_site, site, a->sites) {
        any = any || site->modes.count > 1;
    }
    return any;
}

void text_advice(FILE *stream, const advice *a, bool brief) {
    page p = {.stream = stream, .advice = a, .brief = brief};
    print_heading(&p);
    print_summary(&p);
    if (a->failure != NULL) {
        page_failure(&p, 2, "the most precise modes", a->failure);
    }
    AIV_EACH(const char *, note, a->notes) {
        page_paragraph(&p, 0, 2, PAGE_TEXT(&p, "Note: %s", *note));
    }
    if (has_a_choice(a)) {
        for (size_t i = 0; !brief && i < a->sites.count; i++) {
            page_site(&p, &a->sites.items[i]);
        }
        page_cost(&p);
        print_warnings(&p);
        print_paste(&p);
    }
    aiv_arena_clear(&p.arena);
}
