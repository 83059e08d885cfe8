// The chip's cores and memories, as tiling asks for them.
#pragma once

#include "platform/soc_spec.h"

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

// aivsim gives ASCEND910B or ASCEND950. Sources compare them with the others.
enum class SocVersion {
    ASCEND910 = 0,
    ASCEND910B = 1,
    ASCEND310P = 2,
    ASCEND310B = 3,
    ASCEND950 = 4,
    ASCEND910_95 = ASCEND950,
    ASCEND910_55,
    AS31XM1,
    ASCEND031,
    ASCEND035,
    ASCEND310,
    ASCEND610,
    ASCEND610Lite,
    ASCEND910_93,
    MC62,
    MC62CM12A = MC62,
    KIRINX90,
    KIRIN9030,
    ASCEND350,
    RESERVED_VERSION = 99999
};

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos *info) : info_(info) {}

    SocVersion GetSocVersion() const;
    NpuArch GetCurNpuArch() const;
    uint32_t GetCoreNum() const;
    uint32_t GetCoreNumAiv() const;
    uint32_t GetCoreNumAic() const;
    uint32_t GetCoreNumVector() const { return 0; } // only the 310P has such extra cores
    uint32_t GetVecRegLen() const;
    void GetCoreMemSize(CoreMemType memory, uint64_t &bytes) const;
    void GetCoreMemBw(CoreMemType memory, uint64_t &bandwidth) const; // not implemented
    void ReserveLocalMemory(ReservedSize size);
    uint32_t GetLibApiWorkSpaceSize() const { return 16U << 20; }

    // The blocks of a launch that mixes cube and vector cores; 0 if there are too few cube cores.
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const;
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
        return CalcTschNumBlocks(slices, cube_cores, vector_cores);
    }

private:
    fe::PlatFormInfos *info_;
    uint32_t reserved_ub_ = 0;
};

struct PlatformAscendCManager {
    // The chip of the call under way. Outside a call, it is the chip named, or null.
    static PlatformAscendC *GetInstance(const char *soc_version = nullptr);
};

} // namespace platform_ascendc
