/* Advice as text for people. It reads nothing but the JSON. */
#ifndef AIV_HOST_ADVISE_TEXT_PAGE_H
#define AIV_HOST_ADVISE_TEXT_PAGE_H

#include "host/advise/study.h"

typedef struct page {
    FILE *stream;
    json_t *advice;
    bool brief;
    aiv_arena arena;
} page;

#define PAGE_TEXT(p, ...) aiv_arena_printf(&(p)->arena, __VA_ARGS__)

static inline json_t *page_member(const page *p, const char *key) {
    return json_object_get(p->advice, key);
}

/* page.c */
void page_line(const page *p, const char *text);
/* Breaks at spaces, and indents the later lines by `hang`. */
void page_paragraph(page *p, int indent, int hang, const char *text);

/* figures.c */
const char *page_place(page *p, const json_t *detail, bool whole);
void page_failure(page *p, int indent, const char *subject, const json_t *failure);
void page_next_cheaper(page *p, int indent, const json_t *detail);
void page_site(page *p, const json_t *detail);
void page_cost(page *p);

#endif
