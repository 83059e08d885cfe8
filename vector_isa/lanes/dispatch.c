/* Builds the tables that this CPU can run, and picks one, once. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/lanes/targets.h"

#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#ifdef AIV_HAS_X86_TARGETS
#include <cpuid.h>

/* clang 14's __builtin_cpu_supports does not know F16C. */
static bool has_f16c(void) {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_F16C) != 0;
}

static bool runs_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && has_f16c();
}

static bool runs_avx512(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("bmi2");
}
#endif

enum { MAX_TARGETS = 3 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static aiv_lanes tables[MAX_TARGETS];
static size_t table_count;
static const aiv_lanes *active;

/* Each target added is better than the last. */
static void add_target(const char *name, void (*install)(aiv_lanes *)) {
    aiv_lanes *table = &tables[table_count++];
    aiv_scalar_fill(table);
    install(table);
    table->name = name;
    const char *wanted = getenv("AIVSIM_SIMD");
    if (wanted == NULL || wanted[0] == '\0' || strcasecmp(wanted, name) == 0) {
        active = table;
    }
}

static void build_tables(void) {
    add_target("portable", aiv_install_portable);
#ifdef AIV_HAS_X86_TARGETS
    if (runs_avx2()) {
        add_target("avx2", aiv_install_avx2);
        if (runs_avx512()) {
            add_target("avx512", aiv_install_avx512);
        }
    }
#endif
}

const aiv_lanes *aiv_lanes_active(void) {
    (void)pthread_once(&once, build_tables);
    return active;
}

const aiv_lanes *aiv_lanes_at(size_t index) {
    (void)pthread_once(&once, build_tables);
    return index < table_count ? &tables[index] : NULL;
}
