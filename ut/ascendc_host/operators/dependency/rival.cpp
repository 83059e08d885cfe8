// A sibling folder that registers tiling for Join too, and includes its key header again.
#include "../own/join_key.h"
#include "register/op_impl_registry.h"

static ge::graphStatus Tile(gert::TilingContext *context) {
    return context->SetTilingKey(999);
}

IMPL_OP_OPTILING(Join).Tiling(Tile);
