// What the tiling tells the kernel. The build turns this into a plain struct for the device.
#ifndef MY_OPERATOR_TILING_H
#define MY_OPERATOR_TILING_H

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(MyOperatorTilingData)
TILING_DATA_FIELD_DEF(int64_t, totalLength);
TILING_DATA_FIELD_DEF(int64_t, coreLength);
TILING_DATA_FIELD_DEF(int64_t, tileLength);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(MyOperator, MyOperatorTilingData)

} // namespace optiling

#endif
