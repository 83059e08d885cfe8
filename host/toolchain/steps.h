/* Running compilers and linkers side by side, through the cache. */
#ifndef AIV_HOST_TOOLCHAIN_STEPS_H
#define AIV_HOST_TOOLCHAIN_STEPS_H

#include "host/process/process.h"
#include "host/toolchain/cache.h"

typedef struct build_step {
    const char *title;     /* shown while it runs; NULL shows nothing */
    const char *key;       /* covers its command, and every input in the work folder or the cache */
    const char *extension; /* of its product; ".so" makes it a link */
    word_list command;     /* without the output file */
    /* The other files that it reads are found as it runs, and added to `inputs`. */
    cache_record record;
    bool is_saved_by_caller; /* which first sees that the key still holds, and then unlocks it */
    bool has_known_inputs;   /* after its run: none of them changed meanwhile */
    process_result result;   /* of its run; `failure` is NULL if it succeeded */
} build_step;

typedef ARRAY_OF(build_step *) step_list;

/* Whether the cache has its product. */
bool step_recall(const build_cache *cache, build_step *step);

/* Runs the steps, `jobs` at a time or this process's part of the machine, and keeps each product as
 * soon as it is made. After a failure it starts no later step, and those have neither product nor
 * failure. */
void steps_run(const build_cache *cache, const char *work, step_list steps, int32_t jobs);
int32_t steps_at_once(int32_t jobs);

/* The files that the rule of a dependency file names. Linkers write one on each line, and may not
 * escape its spaces. */
word_list steps_read_dependencies(aiv_arena *arena, const char *text, bool is_link);

#endif
