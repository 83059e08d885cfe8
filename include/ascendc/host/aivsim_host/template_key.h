// The host's half of template_argument.h.
#pragma once

#include "aivsim_host/unique_name.h"

#include <cstdint>
#include <initializer_list>

namespace aivsim::host {

struct KeyTemplate;

// Takes any integer or enum. In braces, a plain uint64_t would refuse a signed variable.
struct KeyValue {
    template <typename T> constexpr KeyValue(T given) : value(static_cast<uint64_t>(given)) {}
    uint64_t value;
};

struct KeyParameter {
    enum Kind { kUint, kBool, kDtype, kDatatype, kFormat, kKernelType };
    const char *name;
    Kind kind;
    KeyValue bits;
    std::initializer_list<KeyValue> values;
};

const KeyTemplate *DeclareKey(const char *name, const char *file,
                              std::initializer_list<KeyParameter> parameters);
bool SelectKeys(const char *text); // for the latest declaration
uint64_t EncodeKey(const KeyTemplate *declaration, const char *file, int line,
                   std::initializer_list<KeyValue> arguments);

} // namespace aivsim::host

// clang-format off
#define AIVSIM_HOST_PARAMETER(name, kind, bits, ...) \
    {name, ::aivsim::host::KeyParameter::kind, bits, {__VA_ARGS__}}
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) AIVSIM_HOST_PARAMETER(#name, kUint, bits, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) AIVSIM_HOST_PARAMETER(#name, kBool, 1, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) AIVSIM_HOST_PARAMETER(#name, kDtype, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) AIVSIM_HOST_PARAMETER(#name, kDatatype, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) AIVSIM_HOST_PARAMETER(#name, kFormat, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) \
    AIVSIM_HOST_PARAMETER(#name, kKernelType, 8, __VA_ARGS__)

#define ASCENDC_TPL_ARGS_DECL(name, ...)                                                     \
    [[maybe_unused]] static const ::aivsim::host::KeyTemplate *const g_tilingDeclareParams = \
        ::aivsim::host::DeclareKey(#name, __FILE__, {__VA_ARGS__})

// The SDK never compiles a selection, but reads it as text after preprocessing. So does aivsim:
// each becomes { [kind "name" values] ... }.
#define ASCENDC_TPL_ARGS_SEL(...) { __VA_ARGS__ }
#define ASCENDC_TPL_UINT_SEL(name, ...) [ aivsim_uint #name __VA_ARGS__ ]
#define ASCENDC_TPL_BOOL_SEL(name, ...) [ aivsim_list #name __VA_ARGS__ ]
#define ASCENDC_TPL_DTYPE_SEL(name, ...) [ aivsim_list #name __VA_ARGS__ ]
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) [ aivsim_list #name __VA_ARGS__ ]
#define ASCENDC_TPL_FORMAT_SEL(name, ...) [ aivsim_list #name __VA_ARGS__ ]
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) [ aivsim_list #name __VA_ARGS__ ]
#define ASCENDC_TPL_TILING_STRUCT_SEL(name, ...) [ aivsim_struct #name ]
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) [ aivsim_kernel_type "" __VA_ARGS__ ]
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) // says when a kernel is built, and is no part of its key

#define AIVSIM_HOST_TEXT(...) #__VA_ARGS__
#define ASCENDC_TPL_SEL(...)                                     \
    [[maybe_unused]] static const bool AIVSIM_HOST_UNIQUE_NAME = \
        ::aivsim::host::SelectKeys(AIVSIM_HOST_TEXT(__VA_ARGS__));
// clang-format on

#define GET_TPL_TILING_KEY(...) \
    ::aivsim::host::EncodeKey(g_tilingDeclareParams, __FILE__, __LINE__, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
