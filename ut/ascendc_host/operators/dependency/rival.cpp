// A sibling folder that registers tiling for Join too, and includes its key header again.
#include "../own/join_key.h"
#include "aivsim_host.h"

namespace {

// The const member needs aivsim_host/old_clang.h, and the bare names need aivsim_host.h.
struct Variants {
    using Table = map<int32_t, ge::graphStatus (*)(gert::TilingContext *)>;
    Variants() = default;
    Table known = {{1, [](gert::TilingContext *context) { return context->SetTilingKey(999); }}};
    const Table none;
};

ge::graphStatus Tile(gert::TilingContext *context) {
    Variants variants;
    return variants.none.empty() ? variants.known.at(1)(context) : ge::GRAPH_FAILED;
}

} // namespace

IMPL_OP_OPTILING(Join).Tiling(Tile);
