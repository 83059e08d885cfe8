/* The cache of what compilers make. Runs can share it with no lock, since files arrive by rename.
 *
 * A product is named after the hash of its bytes, and a record holds the hash of its own, so damage
 * to either is seen, and counts as a miss. */
#ifndef AIV_HOST_TOOLCHAIN_CACHE_H
#define AIV_HOST_TOOLCHAIN_CACHE_H

#include "host/toolchain/files.h"

/* $AIVSIM_CACHE, or aivsim in the user's cache folder, as an absolute path; NULL if it cannot be
 * written. */
const char *cache_folder(aiv_arena *arena);

typedef struct build_cache {
    file_view *files;
    const char *folder;
} build_cache;

/* What a record's inputs are compared by. Stamps are quicker, and also serve for folders and for
 * files that are absent; contents survive a touch or a fresh checkout. */
typedef enum cache_check { CACHE_BY_STAMPS, CACHE_BY_CONTENTS } cache_check;

typedef struct cache_record {
    const char *product; /* a path in the cache, or NULL */
    word_list inputs;
    word_list facts; /* pairs */
} cache_record;

/* False unless the record is whole, its inputs are unchanged, and its product is whole. */
bool cache_load(const build_cache *cache, const char *key, cache_check check, cache_record *record);
/* A record that cannot be written is a miss next time, and no error now. */
void cache_save(const build_cache *cache, const char *key, cache_check check,
                const cache_record *record);
/* Moves a temporary file into the cache. Returns its new path, or NULL with errno set. */
const char *cache_keep(const build_cache *cache, const char *path, const char *extension);

/* Drops the entries that were used longest ago, if the cache is past its size. */
void cache_trim(const build_cache *cache);

/* Whether all was written; errno says why not. */
bool write_file(const char *path, const char *bytes, size_t size);
/* An environment variable, or NULL if it is unset or blank. */
const char *environment_setting(const char *name);

#endif
