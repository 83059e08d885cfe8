/* The parts of the advice's text. */
#ifndef AIV_HOST_REPORT_ADVICE_PAGE_H
#define AIV_HOST_REPORT_ADVICE_PAGE_H

#include "host/advise/advice.h"

#include <stdio.h>

typedef struct page {
    FILE *stream;
    const advice *advice;
    bool brief;
    aiv_arena arena;
} page;

#define PAGE_TEXT(p, ...) aiv_arena_printf(&(p)->arena, __VA_ARGS__)

/* page.c */
void page_line(const page *p, const char *text);
/* Breaks at spaces, and indents the later lines by `hang`. */
void page_paragraph(page *p, int indent, int hang, const char *text);

/* figures.c */
const char *page_instruction(const page *p, const advice_site *site);
void page_failure(page *p, int indent, const char *subject, const advice_failure *failure);
void page_next_cheaper(page *p, int indent, const advice_site *site);
void page_site(page *p, const advice_site *site);
void page_cost(page *p);

#endif
