/* Advice as edits to the user's Ascend C. No source is ever written to. */
#ifndef AIV_HOST_PATCH_PATCH_H
#define AIV_HOST_PATCH_PATCH_H

#include "host/advise/advice.h"
#include "host/patch/rewrite.h"

typedef struct patch_file {
    const char *path; /* real and absolute */
    const char *name; /* from the working folder */
    bool has_mark;    /* of UTF-8, which the texts lack */
    rewrite_request request;
    aiv_text edited;
} patch_file;

/* A line whose mode is not the advised one. It is edited unless the change has an obstacle. */
typedef struct patch_line {
    const advice_site *site;
    mode_change *change;
} patch_line;

typedef struct patch {
    ARRAY_OF(patch_file) files;
    ARRAY_OF(patch_line) lines;
} patch;

patch patch_plan(aiv_arena *arena, const advice_list *all);

/* Pairs of a path and its new text, as the toolchain takes them. */
aiv_strings patch_edits(aiv_arena *arena, const patch *p);

/* Writes a unified diff, for `patch -p1` in the working folder. */
bool patch_write(aiv_arena *arena, const patch *p, FILE *stream, aiv_error *error);

#endif
