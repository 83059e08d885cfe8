/* Host code and kernels share each source, so only a call's moment tells whose it is. The linker's
 * --wrap sends the program's calls here. */
#include "ascendc/acl/aivsim_program/libm.h"

#include "aivsim/address.h"
#include "vector_isa/core/pointers.h"

#include <math.h>
#include <string.h>

static void refuse_in_kernel(const char *name, const void *frame) {
    aiv_core *core = aiv_current_core();
    /* The scalar unit has a sqrt with the same results, which <math.h> hides. */
    if (core == NULL || (!core->simt.is_running && strncmp(name, "sqrt", strlen("sqrt")) == 0)) {
        return;
    }
    aiv_core_refuse(core,
                    "%s: the kernel calls %s of the host's libm, whose results are not the "
                    "device's; in a SIMT thread, call a float function such as expf, without std::",
                    aiv_where_text(aiv_place_above(core, frame)), name);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type */
#define WRAPPER(Result, name, parameters)    \
    AIV_API Result __wrap_##name parameters; \
    Result __wrap_##name parameters
#define CHECK(name) refuse_in_kernel(#name, __builtin_frame_address(0))

#define OF_X(name, T)         \
    WRAPPER(T, name, (T x)) { \
        CHECK(name);          \
        return name(x);       \
    }
#define OF_XY(name, T)             \
    WRAPPER(T, name, (T x, T y)) { \
        CHECK(name);               \
        return name(x, y);         \
    }
#define OF_ORDER(name, T)                \
    WRAPPER(T, name, (int order, T x)) { \
        CHECK(name);                     \
        return name(order, x);           \
    }
#define OF_TWO_RESULTS(name, T)                \
    WRAPPER(void, name, (T x, T * y, T * z)) { \
        CHECK(name);                           \
        name(x, y, z);                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

AIV_LIBM(OF_X, OF_XY, OF_ORDER, OF_TWO_RESULTS)
