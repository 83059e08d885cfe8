/* The cases that the paths on a command line stand for, one at a time. */
#ifndef AIV_HOST_RUN_SUITE_H
#define AIV_HOST_RUN_SUITE_H

#include "host/case/file.h"

#include <jansson.h>
#include <limits.h>

typedef struct suite_selection {
    aiv_strings filters;       /* a case must match one, if there are any */
    int64_t shard;             /* from 1 */
    int64_t shards;            /* 0 for no sharding */
    bool is_sharded_by_caller; /* which has given only this shard's paths */
} suite_selection;

/* Whether a name belongs to the selected shard. */
bool suite_shard_has(const suite_selection *selection, const char *name);

/* An operator folder that is only to be built. */
typedef struct run_build {
    char folder[PATH_MAX];
    char chip[32]; /* "" for the newest that it lists */
} run_build;

/* Finds a case again, in this process or in one forked from it. */
typedef struct case_ref {
    size_t file;
    int64_t ordinal; /* within the file */
} case_ref;

/* A place in a suite. Start from zeros. */
typedef struct suite_cursor {
    aiv_case_file *file;
    case_ref at;
    aiv_case_entry entry;
    bool inherited; /* across a fork, and not yet moved to any case */
} suite_cursor;

/* Its strings last until the next suite_next; `path` as long as the suite. */
typedef struct suite_case {
    case_ref ref;
    const char *path;
    const char *name;     /* "path:name" if another file uses the name too */
    const char *own_name; /* NULL if this stands for a file that is unusable as a whole */
    int32_t line;
    const char *problem;    /* why it is unusable, or NULL */
    const run_build *build; /* NULL, unless this stands for that and for no case */
} suite_case;

typedef struct suite_file {
    const char *path;
    bool named;  /* on the command line, rather than found in a folder */
    char *bytes; /* of a pipe, which can be read only once; else NULL */
    size_t size;
    size_t origin; /* the path of suite_open that led to it */
} suite_file;

/* Start from zeros, and fill in the first members. */
typedef struct suite {
    aiv_overrides overrides;
    suite_selection selection;
    const aiv_overrides **path_overrides; /* NULL, or in place of `overrides`: one for each path */

    aiv_arena arena;
    suite_file *files;
    size_t file_count;
    json_t *name_owners; /* name -> the index of its file, or -1 if several use it */
    json_t *inputs;      /* the identities of the files that must not be overwritten */

    suite_cursor cursor;
    size_t next_file;
    int64_t seen, matched; /* cases so far, before and after the filters */
    bool runs_elsewhere;   /* another shard has a case that is not skipped */
    aiv_arena case_arena;
    aiv_error problem;
} suite;

/* Lists the files. With `find_inputs` it also reads every case, for suite_reads. A path that is
 * unusable becomes a case with a problem. */
void suite_open(suite *s, aiv_strings paths, bool find_inputs);
void suite_close(suite *s);

/* The next selected case; false after the last. */
bool suite_next(suite *s, suite_case *next);

/* Whether `path` is a case file, or a file that any case reads, selected or not. */
bool suite_reads(const suite *s, const char *path);

/* Moves `cursor` to a case, ready for aiv_case_file_load. Going forward in a file is cheap. */
bool suite_seek(const suite *s, suite_cursor *cursor, case_ref ref, aiv_error *error);
/* Moves it to the first case of `text`, which stands in for the file of `ref`, with no --set. */
bool suite_seek_text(const suite *s, suite_cursor *cursor, case_ref ref, const char *text,
                     size_t size, aiv_error *error);
/* For a forked process: takes over the suite's own cursor, and so the file that it has open. */
suite_cursor suite_cursor_inherit(const suite *s);
void suite_cursor_close(suite_cursor *cursor);

#endif
