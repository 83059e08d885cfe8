// Makes a kernel loadable. Include it once, after the kernel's source, then list the entries:
//
//     AIVSIM_MODULE(AIVSIM_ENTRY(add))
//     AIVSIM_MODULE(AIVSIM_ENTRY_FOR_KEY(0, add<half>), AIVSIM_ENTRY_FOR_KEY(1, add<float>))
#ifndef AIVSIM_ASCENDC_ENTRY_H
#define AIVSIM_ASCENDC_ENTRY_H

#include "ascendc/device/hooks.h"
#include "ascendc/device/per_core.h"

#include <utility>

namespace aivsim {

// The start of the C library's dl_phdr_info, and an ELF segment. <link.h> would declare many names
// that kernels use for their own ends.
struct Segment {
    uint32_t type, flags;
    uint64_t offset, address, physical_address, file_bytes, memory_bytes, alignment;
};

struct LoadedObject {
    const char *base;
    const char *name;
    const Segment *segments;
    uint16_t segment_count;
    uint64_t loads, unloads, thread_module;
    char *thread_block;
};

int for_each_object(int (*visit)(LoadedObject *, size_t, void *),
                    void *context) __asm__("dl_iterate_phdr");

struct ThreadBlock {
    const char *image; // the first values
    size_t image_bytes, bytes;
    ptrdiff_t state_offset; // of core_state, by which each thread finds its own block
};

AIVSIM_UNWATCHED static int match_thread_block(LoadedObject *object, size_t, void *found) {
    constexpr uint32_t thread_segment = 7;
    for (const Segment *segment = object->segments;
         segment != object->segments + object->segment_count; segment++) {
        const uintptr_t offset = reinterpret_cast<uintptr_t>(&core_state) -
                                 reinterpret_cast<uintptr_t>(object->thread_block);
        if (segment->type == thread_segment && offset < segment->memory_bytes) {
            *static_cast<ThreadBlock *>(found) = {object->base + segment->address,
                                                  segment->file_bytes, segment->memory_bytes,
                                                  static_cast<ptrdiff_t>(offset)};
            return 1;
        }
    }
    return 0;
}

AIVSIM_UNWATCHED static ThreadBlock find_thread_block() {
    ThreadBlock block = {};
    core_state.call = nullptr; // a thread's block is made at its first use
    if (for_each_object(match_thread_block, &block) == 0) {
        aiv_refuse_call_fn(AIVSIM_AT, "per-core variables with this C library");
    }
    return block;
}

static const ThreadBlock &thread_block() {
    static const ThreadBlock block = find_thread_block();
    return block;
}

static char *thread_block_start() {
    return reinterpret_cast<char *>(&core_state) - thread_block().state_offset;
}

AIVSIM_UNWATCHED AIVSIM_NO_MERGE __attribute__((noinline)) void wait_for_all_cores() {
    const size_t bytes = thread_block().bytes;
    void *saved = __builtin_alloca(bytes);
    __builtin_memcpy(saved, thread_block_start(), bytes);
    aiv_sync_all_fn(AIVSIM_AT);
    __builtin_memcpy(thread_block_start(), saved, bytes);
}

AIVSIM_CALL void start_core(const aiv_device_call *call) {
    const ThreadBlock &block = thread_block();
    __builtin_memset(thread_block_start(), 0, block.bytes);
    __builtin_memcpy(thread_block_start(), block.image, block.image_bytes);
    core_state.call = call;
    core_state.cores_per_block = call->cores_per_block > 1 ? call->cores_per_block : 1;
    ::block_idx = aiv_get_block_idx(aiv_current_core()) / core_state.cores_per_block;
    ::block_num = aiv_get_block_num(aiv_current_core()) / core_state.cores_per_block;
    ::g_tilingKey = call->tiling_key;
}

template <class... Parameters> constexpr size_t parameter_count(void (*)(Parameters...)) {
    return sizeof...(Parameters);
}

template <class... Parameters, size_t... kIndex>
AIVSIM_CALL void call_entry(void (*entry)(Parameters...), [[maybe_unused]] void *const *arguments,
                            std::index_sequence<kIndex...>) {
    static_assert((std::is_pointer_v<Parameters> && ...),
                  "each parameter of an entry must be a GM_ADDR");
    entry(static_cast<Parameters>(arguments[kIndex])...);
}

template <auto kEntry> AIVSIM_UNWATCHED void run_entry(const aiv_device_call *call) {
    start_core(call);
    call_entry(kEntry, call->arguments, std::make_index_sequence<parameter_count(kEntry)>());
}

template <auto kEntry> constexpr aiv_device_entry describe_entry(bool has_key, uint64_t key) {
    return {has_key, key, parameter_count(kEntry), run_entry<kEntry>};
}

// An entry may share its name with functions of the C library, as `abs` does.
template <size_t kCount, class... Addresses>
struct PlainEntry : PlainEntry<kCount - 1, uint8_t *, Addresses...> {};
template <class... Addresses> struct PlainEntry<0, Addresses...> {
    using type = void (*)(Addresses...);
};

template <size_t kCount> constexpr auto pick_entry(typename PlainEntry<kCount>::type entry, int) {
    return entry;
}
template <size_t, class... Parameters>
constexpr auto pick_entry(void (*entry)(Parameters...), ...) {
    return entry;
}

} // namespace aivsim

#define AIVSIM_NAMED_ENTRY(count, ...) \
    aivsim::describe_entry<aivsim::pick_entry<count>(&__VA_ARGS__, 0)>(false, 0)
#define AIVSIM_ENTRY(...) aivsim::describe_entry<(&__VA_ARGS__)>(false, 0)
#define AIVSIM_ENTRY_FOR_KEY(key, ...) aivsim::describe_entry<(&__VA_ARGS__)>(true, key)
#define AIVSIM_MODULE(...)                                              \
    static constexpr aiv_device_entry aivsim_entries[] = {__VA_ARGS__}; \
    AIV_API const aiv_device_module aiv_ascendc_device_module = {       \
        aivsim_entries, sizeof aivsim_entries / sizeof *aivsim_entries};

#endif
