// The cores take tiles of channels in turn. A tile holds every rank.
#include "../op_kernel/gather_stats_tiling_data.h"
#include "../op_kernel/gather_stats_tiling_key.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "utils/log/asc_cpu_log.h"

#include <algorithm>

namespace optiling {

enum Input { MEAN, INVSTD, COUNTS, RUNNING_MEAN, RUNNING_VAR };
enum Attribute { MOMENTUM, EPS };

struct GatherStatsCompileInfo {
    int64_t cores;
};

static ge::graphStatus ParsePlatform(gert::TilingParseContext *context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetCompiledInfo<GatherStatsCompileInfo>()->cores = platform.GetCoreNumAiv();
    return ge::GRAPH_SUCCESS;
}

static bool ShapesAgree(const gert::TilingContext &context) {
    const auto shapeOf = [&](Input i) { return context.GetInputShape(i)->GetStorageShape(); };
    const gert::Shape mean = shapeOf(MEAN);
    return mean.GetDimNum() == 2 && shapeOf(INVSTD) == mean &&
           shapeOf(COUNTS) == gert::Shape{mean.GetDim(0)} &&
           shapeOf(RUNNING_MEAN) == gert::Shape{mean.GetDim(1)} &&
           shapeOf(RUNNING_VAR) == shapeOf(RUNNING_MEAN);
}

static ge::graphStatus Tiling(gert::TilingContext *context) {
    const gert::Shape &shape = context->GetInputShape(MEAN)->GetStorageShape();
    if (!ShapesAgree(*context) || shape.GetShapeSize() == 0 || shape.GetDim(0) > MAX_RANKS) {
        ASC_CPU_LOG_ERROR("the shapes must be [N, C], [N, C], [N], [C] and [C], with 1 to %d ranks",
                          MAX_RANKS);
        return ge::GRAPH_FAILED;
    }
    GatherStatsTilingData *tiling = context->GetTilingData<GatherStatsTilingData>();
    tiling->ranks = shape.GetDim(0);
    tiling->channels = shape.GetDim(1);
    tiling->momentum = *context->GetAttrs()->GetFloat(MOMENTUM);
    tiling->eps = *context->GetAttrs()->GetFloat(EPS);

    const int64_t tiles = (tiling->channels + TILE_WIDTH - 1) / TILE_WIDTH;
    context->SetBlockDim(std::min(tiles, context->GetCompileInfo<GatherStatsCompileInfo>()->cores));
    const uint64_t dtype = context->GetInputDesc(MEAN)->GetDataType();
    context->SetTilingKey(GET_TPL_TILING_KEY(dtype));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(GatherStats).Tiling(Tiling).TilingParse<GatherStatsCompileInfo>(ParsePlatform);

} // namespace optiling
