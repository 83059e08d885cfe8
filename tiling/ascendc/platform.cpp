#include "tiling/ascendc/platform.h"

#include "aivsim_host/refuse.h"
#include "graph/ge_error_codes.h"
#include "platform/platform_info.h"
#include "tiling/platform/platform_ascendc.h"

#include <algorithm>

namespace aivsim::host {
namespace {

struct Chip {
    const char *name, *short_version, *version;
    uint32_t arch, vector_cores, register_bytes;
    uint64_t held_back; // of UB and L1, by GetCoreMemSize
    uint64_t ub, l1, l0c, l2;
};

constexpr Chip kChips[] = {
    {"ascend910b", "Ascend910B", "Ascend910B1", 2201, 48, 0, 256, 192 << 10, 512 << 10, 128 << 10,
     192 << 20},
    {"ascend950", "Ascend950", "Ascend950PR_9589", 3510, 64, 256, 0, 248 << 10, 512 << 10,
     256 << 10, 128 << 20},
};

// In the order of CoreMemType.
constexpr struct {
    const char *section, *key;
} kMemories[] = {{"AICoreSpec", "l0_a_size"}, {"AICoreSpec", "l0_b_size"},
                 {"AICoreSpec", "l0_c_size"}, {"AICoreSpec", "l1_size"},
                 {"SoCInfo", "l2_size"},      {"AICoreSpec", "ub_size"}};

struct Selected {
    const Chip *chip = nullptr;
    fe::PlatFormInfos info;
    platform_ascendc::PlatformAscendC platform{&info};
};

Selected &Current() {
    static Selected selected;
    return selected;
}

fe::PlatFormInfos Describe(const Chip &chip, uint32_t vector_cores, uint64_t ub) {
    using std::to_string;
    std::string cube_cores = to_string((vector_cores + 1) / 2);
    fe::PlatFormInfos info;
    info.SetPlatformRes("version", {{"SoC_version", chip.version},
                                    {"Short_SoC_version", chip.short_version},
                                    {"NpuArch", to_string(chip.arch)}});
    info.SetPlatformRes("SoCInfo", {{"core_type_list", "CubeCore,VectorCore"},
                                    {"vector_core_cnt", to_string(vector_cores)},
                                    {"cube_core_cnt", cube_cores},
                                    {"ai_core_cnt", cube_cores},
                                    {"l2_size", to_string(chip.l2)}});
    fe::PlatFormInfos::Section core = {
        {"ub_size", to_string(ub)}, {"ubblock_size", "32"}, {"l1_size", to_string(chip.l1)},
        {"l0_a_size", "65536"},     {"l0_b_size", "65536"}, {"l0_c_size", to_string(chip.l0c)}};
    if (chip.register_bytes > 0) {
        core["vector_reg_width"] = to_string(chip.register_bytes);
    }
    info.SetPlatformRes("AICoreSpec", core);
    info.SetCoreNum(vector_cores);
    return info;
}

uint64_t Number(const fe::PlatFormInfos *info, const char *section, const char *key) {
    if (info == nullptr) {
        Refuse("a PlatformAscendC that is made from a null pointer");
    }
    std::string value;
    return info->GetPlatformRes(section, key, value) ? std::stoull(value) : 0;
}

uint32_t Count(const fe::PlatFormInfos *info, const char *section, const char *key) {
    return static_cast<uint32_t>(Number(info, section, key));
}

uint64_t MemorySize(const fe::PlatFormInfos *info, size_t memory) {
    if (memory >= std::size(kMemories)) {
        Refuse("asking for the size of HBM, FB or BT");
    }
    return Number(info, kMemories[memory].section, kMemories[memory].key);
}

// Takes a full version too, such as "Ascend910B3".
const Chip *FindChip(const std::string &name) {
    for (const Chip &chip : kChips) {
        if (name.rfind(chip.name, 0) == 0) {
            return &chip;
        }
    }
    return nullptr;
}

} // namespace

std::string PlainChipName(const char *name) {
    std::string plain = name;
    std::transform(plain.begin(), plain.end(), plain.begin(),
                   [](unsigned char c) { return static_cast<char>(tolower(c)); });
    return plain == "ascend910_95" ? "ascend950" : plain;
}

fe::PlatFormInfos *SelectPlatform(const std::string &name, uint32_t vector_cores,
                                  uint64_t ub_bytes) {
    const Chip *chip = FindChip(name);
    if (chip == nullptr) {
        return nullptr;
    }
    Selected &selected = Current();
    selected.chip = chip;
    selected.info = Describe(*chip, vector_cores > 0 ? vector_cores : chip->vector_cores,
                             ub_bytes > 0 ? ub_bytes + chip->held_back : chip->ub);
    selected.platform = platform_ascendc::PlatformAscendC(&selected.info);
    return &selected.info;
}

} // namespace aivsim::host

using namespace aivsim::host;

namespace fe {

bool PlatFormInfos::GetPlatformRes(const std::string &section, Section &values) const {
    auto found = sections_.find(section);
    if (found != sections_.end()) {
        values = found->second;
    }
    return found != sections_.end();
}

bool PlatFormInfos::GetPlatformRes(const std::string &section, const std::string &key,
                                   std::string &value) const {
    Section values;
    if (!GetPlatformRes(section, values) || values.count(key) == 0) {
        return false;
    }
    value = values[key];
    return true;
}

void PlatFormInfos::SetPlatformRes(const std::string &section, const Section &values) {
    sections_[section] = values;
}

void PlatFormInfos::GetLocalMemSize(LocalMemType memory, uint64_t &bytes) const {
    bytes = MemorySize(this, static_cast<size_t>(memory));
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string &core_type) const {
    bool vector = core_type == "VectorCore" || core_type == "MIX_AIV";
    return Count(this, "SoCInfo", vector ? "vector_core_cnt" : "ai_core_cnt");
}

PlatformInfoManager &PlatformInfoManager::Instance() {
    static PlatformInfoManager manager;
    return manager;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatFormInfos &info,
                                                               OptionalInfos &optional) {
    if (Current().chip == nullptr) {
        return ge::GRAPH_FAILED;
    }
    info = Current().info;
    optional.SetSocVersion(Current().chip->version);
    return ge::GRAPH_SUCCESS;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo &info,
                                                               OptionalInfo &optional) {
    if (Current().chip == nullptr) {
        return ge::GRAPH_FAILED;
    }
    const PlatFormInfos &table = Current().info;
    optional.soc_version = Current().chip->version;
    info.str_info.short_soc_version = Current().chip->short_version;
    info.soc_info.ai_core_cnt = table.GetCoreNumByType("AiCore");
    info.soc_info.vector_core_cnt = table.GetCoreNumByType("VectorCore");
    table.GetLocalMemSize(LocalMemType::L2, info.soc_info.l2_size);
    table.GetLocalMemSize(LocalMemType::UB, info.ai_core_spec.ub_size);
    table.GetLocalMemSize(LocalMemType::L1, info.ai_core_spec.l1_size);
    table.GetLocalMemSize(LocalMemType::L0_A, info.ai_core_spec.l0_a_size);
    table.GetLocalMemSize(LocalMemType::L0_B, info.ai_core_spec.l0_b_size);
    table.GetLocalMemSize(LocalMemType::L0_C, info.ai_core_spec.l0_c_size);
    return ge::GRAPH_SUCCESS;
}

} // namespace fe

namespace platform_ascendc {

NpuArch PlatformAscendC::GetCurNpuArch() const {
    return static_cast<NpuArch>(Count(info_, "version", "NpuArch"));
}

SocVersion PlatformAscendC::GetSocVersion() const {
    return GetCurNpuArch() == NpuArch::DAV_2201 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
}

uint32_t PlatformAscendC::GetCoreNum() const {
    return info_->GetCoreNum();
}

uint32_t PlatformAscendC::GetCoreNumAiv() const {
    return Count(info_, "SoCInfo", "vector_core_cnt");
}

uint32_t PlatformAscendC::GetCoreNumAic() const {
    return Count(info_, "SoCInfo", "cube_core_cnt");
}

uint32_t PlatformAscendC::GetVecRegLen() const {
    return Count(info_, "AICoreSpec", "vector_reg_width");
}

void PlatformAscendC::GetCoreMemSize(CoreMemType memory, uint64_t &bytes) const {
    bytes = MemorySize(info_, static_cast<size_t>(memory));
    if (memory == CoreMemType::UB || memory == CoreMemType::L1) {
        bytes -= Current().chip->held_back;
    }
    if (memory == CoreMemType::UB) {
        bytes -= reserved_ub_;
    }
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) {
    reserved_ub_ = 8192U << static_cast<int>(size);
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores,
                                            uint32_t vector_cores) const {
    if (cube_cores == 0 || vector_cores < cube_cores) {
        return slices;
    }
    uint32_t per_block = vector_cores / cube_cores;
    uint32_t blocks = (slices + per_block - 1) / per_block;
    return per_block == 2 && blocks > cube_cores ? 0 : blocks;
}

PlatformAscendC *PlatformAscendCManager::GetInstance(const char *soc_version) {
    if (Current().chip == nullptr && soc_version != nullptr) {
        SelectPlatform(PlainChipName(soc_version), 0, 0);
    }
    return Current().chip != nullptr ? &Current().platform : nullptr;
}

} // namespace platform_ascendc
