/* Running other programs, never through a shell. */
#ifndef AIV_HOST_PROCESS_PROCESS_H
#define AIV_HOST_PROCESS_PROCESS_H

#include "host/base/input.h"
#include "host/case/case.h"

#include <stdio.h>
#include <sys/types.h>

/* Adds a word to an argv that started as zeros. */
void words_add(aiv_arena *arena, aiv_strings *words, const char *word);
/* Adds the words of `text`, which white space separates. Takes NULL. */
void words_add_split(aiv_arena *arena, aiv_strings *words, const char *text);

typedef struct process_result {
    const char *failure; /* "exited with status 1"; NULL if it succeeded */
    const char *output;  /* standard output and standard error, as they came */
    size_t size;
} process_result;

/* Runs argv in `folder`, or here if that is NULL, with no standard input. One that prints
 * without end is stopped. */
process_result process_run(aiv_arena *arena, const char *const *argv, const char *folder);

/* Runs argv with this process's input and error streams, and its output on the descriptor `output`.
 * Returns NULL, or a `failure` as above. */
const char *process_run_attached(aiv_arena *arena, const char *const *argv, int output);

/* A program that runs beside the caller. */
typedef struct process {
    pid_t id;
    int output;
    int cause; /* the errno of a start that failed */
} process;

/* Starts a tool whose messages are to be parsed, so it runs in the C locale. Its temporary files go
 * to `scratch`. */
process process_start_tool(aiv_arena *arena, const char *const *argv, const char *scratch);
bool process_has_ended(process child);
/* Waits for its end. */
process_result process_finish(aiv_arena *arena, process child);

/* Calls `function` in a child process, which a crash or `seconds` ends without harm to the caller.
 * `answer` gets what it wrote to its stream; the result has what else it printed. */
process_result process_call(aiv_arena *arena, void (*function)(FILE *, const void *),
                            const void *argument, unsigned seconds, aiv_text *answer);

#endif
