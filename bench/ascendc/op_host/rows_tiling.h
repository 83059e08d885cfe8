#ifndef ROWS_TILING_H
#define ROWS_TILING_H

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(RowsTilingData)
TILING_DATA_FIELD_DEF(int64_t, rows);
TILING_DATA_FIELD_DEF(int64_t, coreRows);
TILING_DATA_FIELD_DEF(uint32_t, columns);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(RowSoftmax, RowsTilingData)
REGISTER_TILING_DATA_CLASS(RmsNorm, RowsTilingData)
REGISTER_TILING_DATA_CLASS(GatherColumns, RowsTilingData)

} // namespace optiling

#endif
