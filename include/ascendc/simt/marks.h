// The keywords of SIMT, and what the build turns `__ubuf__` variables and launch bounds into. It
// has only macros, so that `aivsim cc` can apply it to text that is already preprocessed.
#ifndef AIVSIM_ASCENDC_SIMT_MARKS_H
#define AIVSIM_ASCENDC_SIMT_MARKS_H

#define __simt_vf__ AIVSIM_WITHOUT_CALLS
#define __simt_callee__
#define __launch_bounds__(...)
#define LAUNCH_BOUND(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// It follows `typedef T aivsim_type_of_name[N];`, and does not compile outside a function.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define AIVSIM_UBUF_IN_A_FUNCTION(name)                                                 \
    static const char aivsim_name_of_##name[] = #name;                                  \
    [[maybe_unused]] auto &name = *static_cast<aivsim_type_of_##name *>(__extension__({ \
        aiv_ub_variable(aivsim_name_of_##name,                                          \
                        ::aivsim::simt::kVariableBytes<aivsim_type_of_##name>,          \
                        alignof(std::remove_all_extents_t<aivsim_type_of_##name>));     \
    }))
// NOLINTEND(bugprone-macro-parentheses)

#define AIVSIM_HOLD_TO_BOUND(...) ::aivsim::simt::hold_to_bound(__VA_ARGS__)

#endif
