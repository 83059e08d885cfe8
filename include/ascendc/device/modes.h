// Enumerations and constants. Where the C API has the same enumeration, the values are its own.
#ifndef AIVSIM_ASCENDC_MODES_H
#define AIVSIM_ASCENDC_MODES_H

#include "ascendc/device/call.h"

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };

enum event_t : int32_t {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
};

namespace AscendC {

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

enum class HardEvent : uint8_t {
    S_V = AIV_S_V,
    S_MTE2 = AIV_S_MTE2,
    S_MTE3 = AIV_S_MTE3,
    V_S = AIV_V_S,
    V_V = AIV_V_V,
    V_MTE2 = AIV_V_MTE2,
    V_MTE3 = AIV_V_MTE3,
    MTE2_S = AIV_MTE2_S,
    MTE2_V = AIV_MTE2_V,
    MTE2_MTE3 = AIV_MTE2_MTE3,
    MTE3_S = AIV_MTE3_S,
    MTE3_V = AIV_MTE3_V,
    MTE3_MTE2 = AIV_MTE3_MTE2,
    // The rest belong to the cube unit.
    M_S,
    M_V,
    M_MTE1,
    M_MTE2,
    M_FIX,
    V_M,
    V_MTE1,
    MTE1_M,
    MTE1_V,
    MTE1_MTE2,
    MTE1_MTE3,
    MTE1_FIX,
    MTE2_M,
    MTE2_MTE1,
    MTE2_FIX,
    MTE3_MTE1,
    FIX_S,
    FIX_M,
    FIX_MTE1,
    FIX_MTE2,
    FIX_MTE3,
    FIX_FIX,
    MAX
};

enum class RoundMode : uint8_t {
    CAST_NONE = AIV_CAST_NONE,
    CAST_RINT = AIV_CAST_RINT,
    CAST_FLOOR = AIV_CAST_FLOOR,
    CAST_CEIL = AIV_CAST_CEIL,
    CAST_ROUND = AIV_CAST_ROUND,
    CAST_TRUNC = AIV_CAST_TRUNC,
    CAST_ODD = AIV_CAST_ODD,
    CAST_HYBRID = AIV_CAST_HYBRID,
    CAST_EVEN, // these two are for Simt::Cast
    CAST_ZERO,
    UNKNOWN = 0xFF
};

enum class CMPMODE : uint8_t {
    LT = AIV_CMP_LT,
    GT = AIV_CMP_GT,
    EQ = AIV_CMP_EQ,
    LE = AIV_CMP_LE,
    GE = AIV_CMP_GE,
    NE = AIV_CMP_NE
};

enum class SELMODE : uint8_t {
    VSEL_CMPMASK_SPR = AIV_VSEL_CMPMASK_SPR,
    VSEL_TENSOR_SCALAR_MODE = 1,
    VSEL_TENSOR_TENSOR_MODE = AIV_VSEL_TENSOR_TENSOR_MODE
};

enum class ReduceOrder : uint8_t {
    ORDER_VALUE_INDEX = AIV_ORDER_VALUE_INDEX,
    ORDER_INDEX_VALUE = AIV_ORDER_INDEX_VALUE,
    ORDER_ONLY_VALUE = AIV_ORDER_ONLY_VALUE,
    ORDER_ONLY_INDEX = AIV_ORDER_ONLY_INDEX
};

enum class ReduceType { NONE = -1, SUM, MAX, MIN };
enum class MaskMode : uint8_t { NORMAL, COUNTER };
enum class PaddingMode : uint8_t { Normal, Compact };
enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum class CacheMode {
    CACHE_MODE_DISABLE,
    CACHE_MODE_NORMAL,
    CACHE_MODE_LAST,
    CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode { READ = 1, WRITE, RW };
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };
enum class SpecialPurposeReg { AR };
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

using TEventID = int8_t;
using MutexID = uint8_t;

constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr uint32_t F32_INF = 0x7F800000;
inline constexpr uint32_t F32_NEG_INF = 0xFF800000;
inline constexpr uint32_t F32_NAN = 0x7FC00000;
constexpr int32_t DEFAULT_C0_SIZE = 32;
constexpr int32_t ONE_REPEAT_BYTE_SIZE = 256;
constexpr int32_t MAX_REPEAT_TIMES = 255;
constexpr int32_t DEFAULT_BLK_NUM = 8;
constexpr int32_t DEFAULT_BLK_STRIDE = 1;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;
constexpr uint8_t B16_BYTE_SIZE = 2, B32_BYTE_SIZE = 4;
constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16, B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128, B32_DATA_NUM_PER_REPEAT = 64;
constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
constexpr int32_t HALF_FACTOR = 2;
constexpr int32_t BLOCK_CUBE = 16;
constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16;
constexpr uint64_t FULL_MASK = UINT64_MAX;
constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};
constexpr size_t RESERVED_WORKSPACE = size_t{16} * 1024 * 1024;
constexpr uint32_t TMP_UB_SIZE = 8 * 1024;

#if __NPU_ARCH__ == 3510
constexpr uint32_t TOTAL_UB_SIZE = 248 * 1024;
constexpr uint32_t TMP_UB_OFFSET = 248 * 1024;
constexpr uint32_t ONE_BLOCK_SIZE = 32;
constexpr uint32_t VECTOR_REG_WIDTH = 256;
constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 512;
#else
constexpr uint32_t TOTAL_UB_SIZE = 192 * 1024;
constexpr uint32_t TMP_UB_OFFSET = 184 * 1024;
#endif

} // namespace AscendC

constexpr int32_t g_coreType = AscendC::AIV;

#endif
