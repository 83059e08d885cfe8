/* Compiling sources into objects, and linking those into libraries. */
#ifndef AIV_HOST_TOOLCHAIN_OBJECTS_H
#define AIV_HOST_TOOLCHAIN_OBJECTS_H

#include "host/toolchain/compiler.h"
#include "host/toolchain/sources.h"
#include "host/toolchain/steps.h"

typedef struct object_job {
    source_unit unit;
    const char *wrapper; /* generated text that includes the unit's copy; NULL compiles the unit */
    const char *title;
    word_list flags; /* more than its mode has */
    build_step step; /* gets the object, as its record's product */
} object_job;

/* False, and the first error, if any fails. The others may then have no object either. */
bool objects_compile(toolchain_build *build, compile_mode mode, object_job *const *jobs,
                     size_t count, aiv_error *error);
/* The job's preprocessed text, or NULL and an error. */
const char *objects_preprocess(toolchain_build *build, compile_mode mode, object_job *job,
                               aiv_error *error);

/* Links a shared library that exports only `exported`, or what is visible if that is NULL. */
const char *objects_link(toolchain_build *build, word_list operands, const char *exported,
                         aiv_error *error);

/* Both give demangled names. The first is of those that neither the system nor aivsim defines. */
bool objects_undefined(toolchain_build *build, const char *library, word_list *names,
                       aiv_error *error);
/* The functions of libm that it calls, apart from those with exact results. */
bool objects_host_maths(toolchain_build *build, const char *library, word_list *names,
                        aiv_error *error);
/* A weak definition is that of an inline function or a template, of which any copy will do. */
bool objects_defined(toolchain_build *build, const char *object, bool wants_weak, word_list *names,
                     aiv_error *error);

bool is_shared_library(const char *path);

#endif
