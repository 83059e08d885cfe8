/* Running other programs, never through a shell. */
#ifndef AIV_HOST_PROCESS_PROCESS_H
#define AIV_HOST_PROCESS_PROCESS_H

#include "host/case/case.h"

/* Adds a word to an argv that started as zeros. */
void words_add(aiv_arena *arena, aiv_strings *words, const char *word);
/* Adds the words of `text`, which white space separates. Takes NULL. */
void words_add_split(aiv_arena *arena, aiv_strings *words, const char *text);

typedef struct process_result {
    const char *failure; /* "exited with status 1"; NULL if it succeeded */
    const char *output;  /* standard output and standard error, as they came */
    size_t size;
} process_result;

/* Runs argv in `folder`, or here if that is NULL, with no standard input. */
process_result process_run(aiv_arena *arena, const char *const *argv, const char *folder);

#endif
