// What a launch becomes. `aivsim cc` turns `kernel<<<blocks, ub, stream>>>(arguments)` into
//
//     launcher(site, a probe of the kernel's type, a call of it)(blocks, ub, stream)(arguments)
#ifndef AIVSIM_ASCENDC_PROGRAM_LAUNCH_H
#define AIVSIM_ASCENDC_PROGRAM_LAUNCH_H

#include "ascendc/acl/aivsim_program/runtime.h"

#include <cstdint>
#include <type_traits>

// `aivsim cc` defines these for the device compiler's options.
#ifndef AIVSIM_AUTO_SYNC
#define AIVSIM_AUTO_SYNC true
#endif
#ifndef AIVSIM_FTZ
#define AIVSIM_FTZ true
#endif

namespace aivsim::program {

struct Site {
    const char *kernel;
    int32_t cores_per_block;
    const char *file;
    int32_t line;
    uint64_t tiling_key = 0;
    bool takes_host_pointers = false;
};

// These two are in the archive that each program links.
bool start(int32_t arch);
void start_core(const aiv_program_launch *launch, uint64_t tiling_key, void (*body)(const void *),
                const void *closure);

template <class T> const void *pointer_in(const T &argument) {
    if constexpr (std::is_convertible_v<T, const volatile void *> &&
                  std::is_pointer_v<std::decay_t<T>>) {
        return const_cast<const void *>(static_cast<const volatile void *>(argument));
    } else {
        return nullptr;
    }
}

template <class T> aiv_program_struct struct_in(const T &argument) {
    if constexpr (std::is_class_v<T> && std::is_trivially_copyable_v<T> &&
                  alignof(T) >= alignof(void *)) {
        return {__builtin_addressof(argument), sizeof(T)};
    } else {
        return {nullptr, 0};
    }
}

// The usual launch: each block runs the kernel once.
struct Blocks {
    int64_t count, ub_bytes;

    template <class Body> void operator()(const Body &body) const {
        body();
    }
};

template <class Shape, class Call, class... Arguments>
void run(const Site &site, const Shape &shape, const Call &call, const Arguments &...arguments) {
    const auto body = [&] { shape([&] { call(arguments...); }); };
    struct Context {
        uint64_t tiling_key;
        decltype(&body) closure;
    } const context = {site.tiling_key, &body};
    const auto on_core = [](const aiv_program_launch *launch) {
        const auto *given = static_cast<const Context *>(launch->context);
        start_core(
            launch, given->tiling_key,
            [](const void *closure) { (*static_cast<decltype(Context::closure)>(closure))(); },
            given->closure);
    };
    const void *const pointers[] = {pointer_in(arguments)..., nullptr};
    const aiv_program_struct structs[] = {struct_in(arguments)..., {nullptr, 0}};
    const aiv_program_launch launch = {
        site.kernel,      site.file,
        site.line,        site.cores_per_block,
        shape.count,      shape.ub_bytes,
        AIVSIM_AUTO_SYNC, !AIVSIM_FTZ,
        pointers,         site.takes_host_pointers ? 0 : sizeof...(arguments),
        on_core,          &context};
    aiv_program_run_with_structs(&launch, structs);
}

// The parameters of a kernel that is one function. Overloads and templates have no such list.
template <class... Parameters> struct Known {};
struct Unknown {};

struct FindParameters {
    template <class... Parameters> Known<Parameters...> operator()(void (*)(Parameters...)) const;
};

template <class Shape, class Call, class Parameters> struct Ready {
    Site site;
    Shape shape;
    Call call;

    template <class... Arguments> void operator()(Arguments... arguments) const {
        run(site, shape, call, arguments...);
    }
};

// With known parameters, arguments are converted on the host: 0, NULL and {1, 2} work too.
template <class Shape, class Call, class... Parameters>
struct Ready<Shape, Call, Known<Parameters...>> {
    Site site;
    Shape shape;
    Call call;

    void operator()(std::decay_t<Parameters>... arguments) const {
        run(site, shape, call, arguments...);
    }
    template <class... Arguments,
              class = std::enable_if_t<sizeof...(Arguments) < sizeof...(Parameters)>>
    void operator()(Arguments... arguments) const {
        run(site, shape, call, arguments...);
    }
};

// A launch with a grid and a block. threads.h defines it.
template <class> struct Threads;

template <class Call, class Parameters> struct Launcher {
    Site site;
    Call call;

    // The size of the dynamic UB was once a pointer, for which programs still pass nullptr.
    template <class Ub = int>
    Ready<Blocks, Call, Parameters> blocks(int64_t count, Ub ub = 0, const void * = nullptr) const {
        if constexpr (std::is_arithmetic_v<Ub> || std::is_enum_v<Ub>) {
            return {site, {count, static_cast<int64_t>(ub)}, call};
        } else {
            return {site, {count, 0}, call};
        }
    }

    template <class Grid, class Block>
    Ready<Threads<Call>, Call, Parameters> threads(Grid grid, Block block, int64_t ub_bytes = 0,
                                                   const void * = nullptr) const {
        return {site, Threads<Call>(grid, block, ub_bytes), call};
    }
};

template <class Probe, class Call> auto launcher(const Site &site, Probe, Call call) {
    if constexpr (std::is_invocable_v<Probe, FindParameters>) {
        return Launcher<Call, std::invoke_result_t<Probe, FindParameters>>{site, call};
    } else {
        return Launcher<Call, Unknown>{site, call};
    }
}

} // namespace aivsim::program

#endif
